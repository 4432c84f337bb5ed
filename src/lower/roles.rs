//! Defines roles, and finds the one that a word means.

use std::rc::Rc;

use super::ir::Input;
use super::names::{Binding, Scope};
use super::writer::Writer;
use super::{Constant, Op};
use crate::base::{Error, Result, nearest};
use crate::syntax::ast::{Name, RoleDefinition, RoleLine};
use crate::text::{Joint, Message, msg};
use crate::village::{Lexicon, Role, RoleDraft, Team, excerpt};

/// The roles of one file, each with all its names. One may follow another that stands below it.
pub fn define_roles<'a>(
    definitions: &[&'a RoleDefinition],
    library: &Scope,
    outer: &[&Scope],
) -> Result<Vec<(Role, Vec<&'a Name>)>> {
    let define = |definition: &&'a RoleDefinition| {
        define_role(definition).map_err(|error| error.at(definition.name.span))
    };
    let mut roles = definitions.iter().map(define).collect::<Result<Vec<_>>>()?;
    let leader =
        |line: &'a RoleLine| if let RoleLine::Follows(name) = line { Some(name) } else { None };
    let leaders: Vec<_> = definitions.iter().map(|it| it.lines.iter().find_map(leader)).collect();
    if leaders.iter().any(Option::is_some) {
        let own = outer.iter().flat_map(|scope| scope.roles()).chain(roles.iter().map(|it| &it.0));
        let lexicon = Lexicon::new(library.roles(), own);
        for ((role, _), word) in roles.iter_mut().zip(leaders) {
            let found = word.map(|word| {
                lexicon
                    .role(&word.text)
                    .ok_or_else(|| no_such_role(&word.text, &lexicon).at(word.span))
            });
            role.leader = found.transpose()?.map(|(leader, _)| leader.name.clone());
        }
    }
    Ok(roles)
}

fn define_role(definition: &RoleDefinition) -> Result<(Role, Vec<&Name>)> {
    let (mut draft, mut names, mut follows) = (RoleDraft::default(), vec![&definition.name], false);
    for line in &definition.lines {
        let said_twice = |word: &Name| Err(RoleDraft::said_twice().at(word.span));
        match line {
            RoleLine::Team(word) if draft.team.is_some() => return said_twice(word),
            RoleLine::Reads(word) if draft.reads_wolf.is_some() => return said_twice(word),
            RoleLine::Follows(word) if follows => return said_twice(word),
            RoleLine::Team(word) => {
                let unknown = msg!("team-unknown", word = excerpt(&word.text));
                draft.team =
                    Some(one_of(word, &Team::ALL.map(|team| (team.word(), team)), unknown)?);
            }
            RoleLine::Reads(word) => {
                let unknown = msg!("reading-unknown", word = excerpt(&word.text));
                draft.reads_wolf =
                    Some(one_of(word, &[("wolf", true), ("human", false)], unknown)?);
            }
            RoleLine::Names(more) => names.extend(more),
            RoleLine::Follows(_) => follows = true,
            RoleLine::Trait(word, uses) => {
                draft.add_trait(&word.text, *uses).map_err(|error| error.at(word.span))?
            }
        }
    }
    draft.names = names[1..].iter().map(|name| name.text.clone()).collect();
    Ok((draft.finish(&definition.name.text)?, names))
}

fn one_of<T: Copy>(word: &Name, choices: &[(&str, T)], unknown: Message) -> Result<T> {
    choices.iter().find(|choice| choice.0 == word.text).map(|choice| choice.1).ok_or_else(|| {
        let words = choices.iter().map(|choice| Message::verbatim(format!("`{}`", choice.0)));
        let hint = msg!("role-write-one-of", words = Message::list(Joint::Or, words));
        Error::mistake(unknown).at(word.span).with_hint(hint)
    })
}

pub fn no_such_role(word: &str, lexicon: &Lexicon) -> Error {
    let spellings = lexicon.roles().iter().flat_map(Role::spellings);
    let hint = match usual_role(word).or_else(|| nearest(word, spellings)) {
        Some(near) => msg!("village-near-word", near = near),
        None => {
            let all = Message::list(Joint::Comma, lexicon.roles().iter().map(Role::title));
            msg!("role-unknown-hint", roles = all)
        }
    };
    Error::mistake(msg!("role-unknown", word = excerpt(word))).with_hint(hint)
}

/// For what other tables call the built-in roles, where that is too loose to be a name.
fn usual_role(word: &str) -> Option<&'static str> {
    Some(match word.to_lowercase().trim_end_matches('s') {
        "mafioso" => "wolf",
        "citizen" | "civilian" | "town" => "villager",
        "oracle" => "seer",
        "knight" => "guard",
        "minion" | "traitor" | "possessed" => "madman",
        _ => return None,
    })
}

impl Writer<'_> {
    pub fn lexicon(&self) -> Lexicon {
        Lexicon::new(self.program.library.roles(), self.scope.roles())
    }

    /// A script's own role, in any spelling, beats a built-in name that is a last resort.
    pub fn library_binding(&self, name: &str) -> Option<Binding> {
        match self.program.library.get(name)? {
            Binding::Constant(Constant::Role(_)) if !Lexicon::is_first_name(name) => {
                let role = self.lexicon().role(name)?.0.clone();
                Some(Binding::Constant(Constant::Role(Rc::new(role))))
            }
            binding => Some(binding.clone()),
        }
    }

    /// Where a role is expected, a role's name beats a variable's, so `(wolves) wolves` reads as it
    /// should. A name of last resort beats only a variable that holds no role.
    pub fn role(&mut self, name: &Name) -> Result<Input> {
        let binding = self.find(&name.text);
        if let Some(Binding::Constant(Constant::Role(role))) = binding {
            self.mention_role(&name.text, name.span, &role);
            return Ok(Input::Constant(Constant::Role(role)));
        }
        let (is_variable, lexicon) =
            (matches!(binding, Some(Binding::Local(..) | Binding::Let(_))), self.lexicon());
        let constant = |role: &Role| Input::Constant(Constant::Role(role.clone().into()));
        match lexicon.role(&name.text) {
            Some((role, true)) if is_variable => {
                let inputs = vec![self.name(&name.text, name.span)?, constant(role)];
                Ok(self.compute(Op::RoleOr, inputs, name.span))
            }
            Some((role, _)) => {
                self.mention_role(&name.text, name.span, role);
                Ok(constant(role))
            }
            None if is_variable => self.name(&name.text, name.span),
            None if lexicon.roster(&name.text).is_ok() => {
                let error = Error::mistake(msg!("roster-needs-quotes")).at(name.span);
                Err(error.with_hint(msg!("roster-needs-quotes-hint")))
            }
            None => Err(no_such_role(&name.text, &lexicon).at(name.span)),
        }
    }
}
