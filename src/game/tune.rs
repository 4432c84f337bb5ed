use std::cell::RefCell;
thread_local! { static P: Vec<Option<f64>> = (0..50).map(|i| std::env::var(format!("T{i}")).ok().and_then(|v| v.parse().ok())).collect();
pub static S: RefCell<Vec<[f64; 8]>> = RefCell::new(vec![[0.0; 8]; 40]); }
pub fn t(i: usize, d: f64) -> f64 {
    P.with(|p| p[i].unwrap_or(d))
}
pub fn stat(depth: usize, k: usize, v: f64) {
    S.with(|s| s.borrow_mut()[depth.min(39)][k] += v)
}
pub fn dump() {
    if t(39, 0.0) > 0.0 {
        S.with(|s| for (d, r) in s.borrow().iter().enumerate().filter(|r| r.1[0] > 0.0) {
 eprintln!("d{d} n {:.0} tol {:.4} gain {:.4} loops {:.2} rounds {:.1} steps {:.1}M flows {:.0} width {:.2}", r[0], r[1]/r[0], r[2]/r[0], r[3]/r[0], r[4]/r[0], r[5]/1e6, r[6]/r[0], r[7]/r[0]) })
    }
}
