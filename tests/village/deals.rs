//! `who`, `deal` and conflicts among facts, against trying every deal.

use dashu_ratio::RBig;
use serde_json::Value;
use wolf::Status;

use crate::plain::Table;
use crate::product::{distribution, exact, members, run, term};
use crate::random::{FLAVOURS, Flavour, Generator};
use crate::script::Village;
use crate::{Verdict, search};

#[test]
fn who_and_deal_match_trying_every_deal() {
    search(400, |seed| {
        let flavour = FLAVOURS[seed as usize % FLAVOURS.len()];
        let village = Generator::new(seed, flavour).village(2 + seed as usize % 3);
        let (table, run) = (Table::without_plan(&village), run(format!("{village}who v\ndeal(v)")));
        let expected = table.named_roles();
        if expected.is_empty() {
            run.error(Status::Mistake);
            return Verdict::NoCase;
        }
        let [who, deal] = run.done();
        assert_eq!(exact(&who["deals"]), RBig::from(table.deals().len()), "{run}");
        let read_deal = |deal: &Value| {
            Vec::from_iter(table.names.iter().map(|name| term(&deal["fields"][name.to_string()])))
        };
        assert_eq!(distribution(deal, read_deal), expected, "{run}");
        for (seat, name) in table.names.iter().enumerate() {
            let row = &who["rows"][seat];
            assert_eq!(row["seat"], name.to_string(), "{run}");
            assert_eq!(members(&row["chances"]).len(), village.roles().len(), "{run}");
            for (role, chance) in members(&who["roles"]).iter().zip(members(&row["chances"])) {
                let holding = expected.iter().filter(|(roles, _)| *role == roles[seat]);
                assert_eq!(exact(chance), holding.fold(RBig::ZERO, |sum, (_, p)| sum + p), "{run}");
            }
        }
        Verdict::Compared
    });
}

/// The numbers of the lines that a diagnostic underlines.
fn underlined(painted: &str) -> Vec<usize> {
    let lines: Vec<_> = painted.lines().map(str::trim).collect();
    let marked = lines.windows(2).filter(|pair| pair[1].starts_with('·'));
    marked.filter_map(|pair| pair[0].split_once(" │")?.0.parse().ok()).collect()
}

#[test]
fn a_conflict_among_is_lines_is_a_smallest_one() {
    search(150, |seed| {
        let village = Generator::new(seed, Flavour::Any).crowded_with_is_lines();
        let all = 0..village.lines.len();
        let fits = |kept: &dyn Fn(usize) -> bool| {
            let lines = all.clone().filter(|&at| kept(at)).map(|at| village.lines[at].clone());
            let part = Village { lines: lines.collect(), ..village.clone() };
            !Table::without_plan(&part).deals().is_empty()
        };
        if fits(&|_| true) || !fits(&|_| false) {
            return Verdict::NoCase;
        }
        let run = run(format!("{village}who v"));
        let first = village.to_string().lines().count() - all.len();
        let named = underlined(&run.error(Status::Mistake).painted);
        assert!(!fits(&|at| named.contains(&(first + at))), "{run}");
        for set in (0..1u32 << all.len()).filter(|set| (set.count_ones() as usize) < named.len()) {
            assert!(fits(&|at| set >> at & 1 == 1), "{run}");
        }
        Verdict::Compared
    });
}
