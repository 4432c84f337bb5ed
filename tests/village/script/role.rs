//! Roles, with the built-in ones as the manual gives them.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Team {
    #[default]
    Town,
    Wolves,
    Foxes,
}

impl Team {
    pub fn word(self) -> &'static str {
        ["town", "wolves", "foxes"][self as usize]
    }
}

pub const BUILT_IN: [(&str, Team, &[&str]); 18] = [
    ("villager", Team::Town, &["plain"]),
    ("seer", Team::Town, &["inspects"]),
    ("medium", Team::Town, &["autopsies"]),
    ("guard", Team::Town, &["protects"]),
    ("cat", Team::Town, &["drags", "avenges"]),
    ("hunter", Team::Town, &["shoots"]),
    ("mason", Team::Town, &["provable"]),
    ("miller", Team::Town, &["plain", "reads wolf"]),
    ("jailkeeper", Team::Town, &["jails"]),
    ("vigilante", Team::Town, &["kills"]),
    ("witch", Team::Town, &["heals once", "poisons once"]),
    ("wolf", Team::Wolves, &["bites", "lies"]),
    ("godfather", Team::Wolves, &["bites", "lies", "reads human"]),
    ("roleblocker", Team::Wolves, &["bites", "lies", "blocks"]),
    ("madman", Team::Wolves, &["lies"]),
    ("fanatic", Team::Wolves, &["lies"]),
    ("fox", Team::Foxes, &["lies", "survives_bite", "dies_inspected", "uncounted"]),
    ("immoralist", Team::Foxes, &["lies", "follows fox"]),
];

#[derive(Clone, Debug, Default)]
pub struct Role {
    pub name: String,
    pub team: Team,
    /// The traits as they are written.
    words: Vec<String>,
    pub reads_wolf: bool,
    pub plain: bool,
    pub inspects: bool,
    pub autopsies: bool,
    pub protects: bool,
    pub drags: bool,
    pub avenges: bool,
    pub shoots: bool,
    pub provable: bool,
    pub bites: bool,
    pub lies: bool,
    pub survives_bite: bool,
    pub dies_inspected: bool,
    pub uncounted: bool,
    pub blocks: bool,
    pub jails: bool,
    pub kills: bool,
    pub poisons: bool,
    pub heals: bool,
    pub most_kills: Option<u8>,
    pub most_heals: Option<u8>,
    pub follows: Option<String>,
}

impl Role {
    pub fn new(name: &str, team: Team, words: &[impl AsRef<str>]) -> Self {
        let words: Vec<String> = words.iter().map(|word| word.as_ref().into()).collect();
        let rest = |head: &str| words.iter().find_map(|word| Some(word.strip_prefix(head)?.trim()));
        let has = |head| rest(head).is_some();
        let limit = |head| match rest(head)? {
            "once" => Some(1),
            times => times.strip_suffix(" times")?.parse().ok(),
        };
        Self {
            name: name.into(),
            team,
            reads_wolf: rest("reads").map_or(has("bites"), |reading| reading == "wolf"),
            plain: has("plain"),
            inspects: has("inspects"),
            autopsies: has("autopsies"),
            protects: has("protects"),
            drags: has("drags"),
            avenges: has("avenges"),
            shoots: has("shoots"),
            provable: has("provable"),
            bites: has("bites"),
            lies: has("lies"),
            survives_bite: has("survives_bite"),
            dies_inspected: has("dies_inspected"),
            uncounted: has("uncounted"),
            blocks: has("blocks"),
            jails: has("jails"),
            kills: has("kills"),
            poisons: has("poisons"),
            heals: has("heals"),
            most_kills: limit("kills").or(limit("poisons")),
            most_heals: limit("heals"),
            follows: rest("follows").map(String::from),
            words,
        }
    }

    pub fn built_in(name: &str) -> Self {
        let (_, team, words) = BUILT_IN.into_iter().find(|row| row.0 == name).unwrap();
        Self::new(name, team, words)
    }

    /// None for a built-in role.
    pub fn definition(&self) -> Option<String> {
        let (name, team) = (&self.name, self.team.word());
        let traits: String = self.words.iter().map(|word| format!("; {word}")).collect();
        let is_own = BUILT_IN.iter().all(|row| row.0 != name);
        is_own.then(|| format!("role {name} {{ team {team}{traits} }}"))
    }

    pub fn can_be_claimed(&self) -> bool {
        self.team == Team::Town && !self.plain
    }

    pub fn reports(&self) -> bool {
        self.inspects || self.autopsies
    }

    pub fn is_fox(&self) -> bool {
        self.team == Team::Foxes && self.follows.is_none()
    }
}

impl PartialEq for Role {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// As in `guard or cat`.
pub fn either(roles: &[Role]) -> String {
    Vec::from_iter(roles.iter().map(|role| role.name.as_str())).join(" or ")
}
