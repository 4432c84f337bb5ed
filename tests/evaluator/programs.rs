//! Random programs, each with its meaning as a plain enumeration.

use std::rc::Rc;

use dashu_ratio::RBig;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::plain::{Die, Outcomes, Value, certain, die, each_die, exploded, if_small, then};
use crate::{fraction, run};

/// From the values of the names in scope.
type Meaning = Rc<dyn Fn(&[Value]) -> Outcomes>;

type Operation = fn(RBig, RBig) -> RBig;

#[derive(Clone)]
struct Expr {
    text: String,
    meaning: Meaning,
}

struct Maker {
    random: ChaCha8Rng,
    /// For each name in scope, whether it is a pool.
    names: Vec<bool>,
    /// How many more pools it may roll, and how many of them may be unlimited.
    pools: usize,
    unlimited: usize,
    functions: Vec<String>,
}

fn unary(text: String, inner: &Expr, apply: impl Fn(&Value) -> Outcomes + 'static) -> Expr {
    let inner = inner.meaning.clone();
    Expr { text, meaning: Rc::new(move |names| then(&inner(names), &apply)) }
}

fn binary(
    text: String,
    a: &Expr,
    b: &Expr,
    apply: impl Fn(&Value, &Value) -> Value + 'static,
) -> Expr {
    let (a, b) = (a.meaning.clone(), b.meaning.clone());
    let meaning = move |names: &[Value]| {
        let right = b(names);
        then(&a(names), |a| then(&right, |b| certain(apply(a, b))))
    };
    Expr { text, meaning: Rc::new(meaning) }
}

fn constant(number: usize) -> Expr {
    Expr { text: number.to_string(), meaning: Rc::new(move |_| certain(Value::whole(number))) }
}

/// The body sees the value as one more name.
fn bound(text: String, value: &Expr, body: &Expr) -> Expr {
    let (value, body) = (value.meaning.clone(), body.meaning.clone());
    Expr {
        text,
        meaning: Rc::new(move |names| {
            then(&value(names), |value| body(&[names, std::slice::from_ref(value)].concat()))
        }),
    }
}

impl Maker {
    fn name(&mut self, is_pool: bool) -> Option<Expr> {
        let fitting: Vec<usize> =
            (0..self.names.len()).filter(|at| self.names[*at] || !is_pool).collect();
        let at = *fitting.get(self.random.random_range(0..fitting.len().max(1)))?;
        Some(Expr {
            text: format!("x{at}"),
            meaning: Rc::new(move |names| certain(names[at].clone())),
        })
    }

    fn fresh_pool(&mut self) -> Expr {
        let sizes: &[(usize, i64)] = if self.pools > 0 {
            &[(1, 6), (2, 3), (3, 5), (4, 4), (1, 30), (2, 7)]
        } else {
            &[(1, 2)]
        };
        self.pools = self.pools.saturating_sub(1);
        let is_unlimited = self.unlimited > 0 && self.random.random();
        let (count, sides) = if is_unlimited {
            (self.random.random_range(1..3), 4)
        } else {
            sizes[self.random.random_range(0..sizes.len())]
        };
        let rolled =
            each_die(&vec![(0, sides); count], |_| then(&die(sides), |die| certain(vec![*die])));
        let plain =
            Expr { text: format!("{count}d{sides}"), meaning: Rc::new(move |_| rolled.clone()) };
        if !is_unlimited {
            return plain;
        }
        self.unlimited -= 1;
        let compounded = |die: Die| {
            then(&exploded(die), |run| certain(vec![(run.iter().map(|die| die.0).sum(), die.1)]))
        };
        match self.random.random() {
            true => {
                unary(format!("({}!)", plain.text), &plain, |pool| each_die(&pool.dice(), exploded))
            }
            false => unary(format!("({}!!)", plain.text), &plain, move |pool| {
                each_die(&pool.dice(), compounded)
            }),
        }
    }

    fn pool(&mut self, depth: usize) -> Expr {
        if depth == 0 {
            return self
                .name(true)
                .filter(|_| self.random.random_bool(0.7))
                .unwrap_or_else(|| self.fresh_pool());
        }
        let (inner, n) = (self.pool(depth - 1), self.random.random_range(1..4_usize));
        let kept = |method: String, keep: fn(Vec<Die>, usize) -> Vec<Die>| {
            unary(format!("{}.{method}", inner.text), &inner, move |pool| {
                certain(Value::pool(keep(pool.dice(), n)))
            })
        };
        match self.random.random_range(0..8) {
            0 => kept(format!("highest({n})"), |dice, n| dice.into_iter().rev().take(n).collect()),
            1 => kept(format!("lowest({n})"), |dice, n| dice.into_iter().take(n).collect()),
            2 => kept(format!("filter(> {n})"), |dice, n| {
                dice.into_iter().filter(|die| die.0 > n as i64).collect()
            }),
            3 => unary(format!("{}.reroll_once(1)", inner.text), &inner, |pool| {
                each_die(&pool.dice(), |old| {
                    if old.0 == 1 {
                        then(&die(old.1), |new| certain(vec![*new]))
                    } else {
                        certain(vec![old])
                    }
                })
            }),
            4 => {
                let other = self.pool(0);
                binary(format!("pool({}, {})", inner.text, other.text), &inner, &other, |a, b| {
                    Value::pool([a.dice(), b.dice()].concat())
                })
            }
            5 => {
                let other = self.pool(0);
                binary(format!("{}.cancel({})", inner.text, other.text), &inner, &other, |a, b| {
                    let mut dice = a.dice();
                    for (face, _) in b.dice() {
                        dice.iter().position(|die| die.0 == face).map(|at| dice.remove(at));
                    }
                    Value::pool(dice)
                })
            }
            _ => inner,
        }
    }

    fn statistic(&mut self, depth: usize) -> Expr {
        let pool = self.pool(depth.min(2));
        let of_faces = |form: &str, measure: fn(Vec<i64>) -> usize| {
            unary(form.replace('@', &pool.text), &pool, move |pool| {
                certain(Value::whole(measure(pool.dice().iter().map(|die| die.0).collect())))
            })
        };
        match self.random.random_range(0..9) {
            0 => of_faces("@.count(>= 3)", |faces| faces.iter().filter(|face| **face >= 3).count()),
            1 => of_faces("@.largest_set()", |faces| {
                faces.chunk_by(i64::eq).map(<[_]>::len).max().unwrap_or(0)
            }),
            2 => of_faces("@.longest_run()", |mut faces| {
                faces.dedup();
                faces.chunk_by(|a, b| a + 1 == *b).map(<[_]>::len).max().unwrap_or(0)
            }),
            3 => of_faces("@.map(f -> f mod 3).highest(2).sum()", |faces| {
                let mut mapped: Vec<usize> = faces.iter().map(|face| *face as usize % 3).collect();
                mapped.sort_unstable();
                mapped.iter().rev().take(2).sum()
            }),
            4 => of_faces("sum([f * f for f in @ if f > 1])", |faces| {
                faces.iter().filter(|face| **face > 1).map(|face| (face * face) as usize).sum()
            }),
            5 => of_faces("len(@.sets())", |faces| faces.chunk_by(i64::eq).count()),
            6 => {
                let other = self.pool(0);
                binary(
                    format!("{}.versus({}).won", pool.text, other.text),
                    &pool,
                    &other,
                    |a, b| {
                        Value::whole(
                            a.dice()
                                .iter()
                                .rev()
                                .zip(b.dice().iter().rev())
                                .filter(|(a, b)| a.0 > b.0)
                                .count(),
                        )
                    },
                )
            }
            _ => unary(format!("sum({})", pool.text), &pool, |pool| {
                certain(Value::Number(pool.number()))
            }),
        }
    }

    fn truth(&mut self, depth: usize) -> Expr {
        let kind = self.random.random_range(0..7);
        if kind == 0 && depth > 0 {
            let (a, b) = (self.truth(depth - 1), self.truth(depth - 1));
            return binary(format!("({} and not {})", a.text, b.text), &a, &b, |a, b| {
                Value::Truth(a.is_true() && !b.is_true())
            });
        }
        let a = self.number(depth);
        let b = if self.random.random() {
            constant(self.random.random_range(1..7))
        } else {
            self.number(depth.saturating_sub(1))
        };
        let (sign, holds): (_, fn(&RBig, &RBig) -> bool) =
            [("==", RBig::eq as _), ("<", RBig::lt as _), (">=", RBig::ge as _)][kind % 3];
        binary(format!("({} {sign} {})", a.text, b.text), &a, &b, move |a, b| {
            Value::Truth(holds(&a.number(), &b.number()))
        })
    }

    fn number(&mut self, depth: usize) -> Expr {
        if depth == 0 {
            return self
                .name(false)
                .filter(|_| self.random.random())
                .unwrap_or_else(|| self.statistic(1));
        }
        let forms: [(&str, Operation); 10] = [
            ("(@ + &)", |a, b| a + b),
            ("(@ - &)", |a, b| a - b),
            ("(@ * &)", |a, b| a * b),
            ("(@ / 2 + 3 * &)", |a, b| a / RBig::from(2) + RBig::from(3) * b),
            ("max(@, &)", RBig::max),
            ("min(@, &)", RBig::min),
            ("min([@, 4, &])", |a, b| a.min(b).min(RBig::from(4))),
            ("(xs -> max(xs) - min(xs))([@, &])", |a, b| (&a - &b).max(b - a)),
            ("abs(@ - &)", |a, b| (&a - &b).max(b - a)),
            ("sum([@, & // 2])", |a, b| a + RBig::from((b / RBig::from(2)).floor())),
        ];
        match self.random.random_range(0..forms.len() + 6).checked_sub(6) {
            Some(form) => {
                let (a, b, (text, apply)) =
                    (self.number(depth - 1), self.number(depth - 1), forms[form]);
                binary(text.replace('@', &a.text).replace('&', &b.text), &a, &b, move |a, b| {
                    Value::Number(apply(a.number(), b.number()))
                })
            }
            None if self.random.random_bool(0.2) => self.statistic(depth),
            None if self.random.random() => {
                let (test, a, b) =
                    (self.truth(depth - 1), self.number(depth - 1), self.number(depth - 1));
                let text = format!("(if {} {{ {} }} else {{ {} }})", test.text, a.text, b.text);
                let arm = move |names: &[Value], truth: &Value| {
                    then(&(if truth.is_true() { &a } else { &b }.meaning)(names), |value| {
                        certain(Value::Number(value.number()))
                    })
                };
                Expr {
                    text,
                    meaning: Rc::new(move |names| {
                        then(&(test.meaning)(names), |truth| arm(names, truth))
                    }),
                }
            }
            None => self.binding(depth),
        }
    }

    /// A `let`, a lambda, a comprehension or a recursive function: all give a value one more name.
    fn binding(&mut self, depth: usize) -> Expr {
        let (name, is_pool) = (format!("x{}", self.names.len()), self.random.random());
        let value = if is_pool { self.pool(1) } else { self.number(depth - 1) };
        self.names.push(is_pool);
        let body = self.number(depth - 1);
        self.names.pop();
        let (value_text, body_text) = (&value.text, &body.text);
        let twice =
            binary(String::new(), &body, &body, |a, b| Value::Number(a.number() + b.number()));
        match self.random.random_range(0..4) {
            0 => bound(format!("({{ let {name} = {value_text}; {body_text} }})"), &value, &body),
            1 => bound(format!("({name} -> {body_text})({value_text})"), &value, &body),
            2 => bound(
                format!("sum([{body_text} for {name} in [{value_text}] for i in 1..2])"),
                &value,
                &twice,
            ),
            _ => {
                let again = format!("again{}", self.functions.len());
                self.functions.push(again.clone());
                let function = format!(
                    "fn {again}(n, {name}) = if n == 0 {{ 0 }} else {{ {body_text} + {again}(n - 1, {name}) }}"
                );
                bound(format!("({{ {function}; {again}(2, {value_text}) }})"), &value, &twice)
            }
        }
    }
}

/// A script that asks for the chance of a limit given a condition, and for a mean; that limit; and the
/// outcomes, each as whether the condition holds and the value.
type Program = (String, usize, Outcomes<(bool, RBig)>);

fn program(seed: u64, unlimited: usize) -> Program {
    let random = ChaCha8Rng::seed_from_u64(seed);
    let mut maker = Maker {
        random,
        names: Vec::new(),
        pools: if unlimited > 0 { 1 } else { 2 },
        unlimited,
        functions: Vec::new(),
    };
    let (mut script, mut worlds) = (String::new(), certain(Vec::new()));
    for at in 0..maker.random.random_range(0..3) {
        let is_pool = maker.random.random_bool(0.7);
        let value = if is_pool { maker.pool(at) } else { maker.number(1) };
        script += &format!("let x{at} = {}\n", value.text);
        worlds = then(&worlds, |names| {
            then(&(value.meaning)(names), |value| {
                certain([&names[..], std::slice::from_ref(value)].concat())
            })
        });
        maker.names.push(is_pool);
    }
    let (value, condition, limit) =
        (maker.number(2), maker.truth(0), maker.random.random_range(1..9));
    script += &format!(
        "P({0} <= {limit} given {1} or flip(1/2))\nmean({0})\n",
        value.text, condition.text
    );
    let outcomes = then(&worlds, |names| {
        let values = (value.meaning)(names);
        then(&(condition.meaning)(names), |holds| {
            then(&values, |value| certain((holds.is_true(), value.number())))
        })
    });
    (script, limit, outcomes)
}

fn programs(unlimited: usize) -> impl Iterator<Item = (u64, Program)> {
    (0..).filter_map(move |seed| Some((seed, if_small(|| program(seed, unlimited))?)))
}

/// The chances that the condition holds with the value at most the limit, and that it holds at all.
fn chances(outcomes: &Outcomes<(bool, RBig)>, limit: usize) -> (RBig, RBig) {
    let kept = outcomes
        .iter()
        .map(|((holds, value), chance)| (value, chance / RBig::from(if *holds { 1 } else { 2 })));
    kept.fold((RBig::ZERO, RBig::ZERO), |(low, all), (value, chance)| {
        (if *value <= limit.into() { low + &chance } else { low }, all + chance)
    })
}

#[test]
fn finite_programs_agree_with_enumeration_fraction_for_fraction() {
    for (seed, (script, limit, outcomes)) in programs(0).take(300) {
        let answers = run(&script).unwrap_or_else(|said| panic!("seed {seed}\n{script}{said}"));
        let (low, all) = chances(&outcomes, limit);
        let mean =
            outcomes.iter().fold(RBig::ZERO, |mean, ((_, value), chance)| mean + value * chance);
        let found: Vec<_> = answers.iter().map(|answer| fraction(answer, "exact")).collect();
        assert_eq!(found, [Some(low / all), Some(mean)], "seed {seed}\n{script}");
    }
}

#[test]
fn unlimited_programs_agree_with_enumeration_as_far_as_it_goes() {
    let mut exact = 0;
    for (seed, (script, limit, outcomes)) in programs(1).take(80) {
        let script = script.rsplit_once("mean(").map_or("", |parts| parts.0);
        let answers = run(script).unwrap_or_else(|said| panic!("seed {seed}\n{script}{said}"));
        let (low, all) = chances(&outcomes, limit);
        let cut_off = outcomes.values().fold(RBig::ONE, |rest, chance| rest - chance);
        let (least, most) = (&low / (&all + &cut_off), (low + &cut_off) / (all + cut_off));
        let end = |field| {
            fraction(&answers[0], "exact").or_else(|| fraction(&answers[0], field)).unwrap()
        };
        assert!(
            end("low") <= most && least <= end("high"),
            "seed {seed}\n{script}{} is not in {least}..{most}",
            answers[0]
        );
        assert!(
            (end("high") - end("low")).to_f64().value() < 0.01,
            "seed {seed}\n{script}{}",
            answers[0]
        );
        exact += usize::from(end("low") == end("high"));
    }
    assert!(exact >= 30, "only {exact} were exact");
}
