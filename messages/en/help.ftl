## `:help`. The names and the example of each topic are in src/session/repl/topics.rs.

help-overview =
    Type an expression to see its answer, or a definition to keep it:

      2d6                                          a table of chances
      P(2d6 >= 10)                                 one exact chance
      let v = village {"{"} roster 4 villager, wolf {"}"}  a definition
      explain odds(v)                              the town's chance, and how it comes about
      roster 3 villager, seer, wolf                the start of a game's log

    :help NAME        what a word means, with an example
    :list             the definitions in force
    :load FILE        run a file and keep its definitions
    :save FILE        write what you have typed as a script; :save! replaces a file
    :undo             take back the last line of a log, or the last definition
    :reset            forget all definitions
    :examples [NAME]  list the built-in examples, or run one
    :quit             leave; so does Ctrl-D

    Tab completes a name, and Ctrl-C stops a long query. An entry goes on while a bracket is open.

    Names to ask :help about:
      language  let fn if for given branch lists records operators tests
      commands  assert explain table compare simulate roll who views advise strategy review use
      queries   P mean variance sd median mode quantile
      chance    flip pick draw shuffle dice pool explode compound reroll highest lowest
                largest_set longest_run sets cancel versus fold_faces
      numbers   abs floor ceil trunc round sqrt factorial choose min max clamp minimax
      lists     len sum product sorted reversed unique any all count filter map min_by max_by fold
                remove subsets zip sort_by
      villages  log village roster day seats is claims finds was suspect rules with role play odds solve deal
      roles     villager seer medium guard cat hunter mason wolf madman fox
      plans     plan call lynch shoot protect inspect bite fake report best
                alive greys accused suspects claimants proven holders peace
help-help = :help lists the commands and topics. :help NAME explains a word, or shows your own definition of it.
help-list = :list shows the definitions in force, as you typed them. For lists of values, see :help lists.
help-load = :load FILE runs a file, shows its answers and keeps its definitions.
help-save =
    :save FILE writes every entry that succeeded as a script that gives the same answers.
    A name that you replaced gets a number there, such as x_1. To replace a file, write :save! FILE.
help-reset = :reset forgets all definitions, and all that :save would write.
help-examples = :examples lists the scenarios that come with wolf. :examples NAME runs one and keeps its definitions.
help-quit = :quit leaves the REPL, as Ctrl-D does. Definitions are not kept: use :save first.
help-let = let name = value gives a value a name. A name is one roll, however often it is read.
help-fn =
    fn name(a, b) = value defines a function; so does fn name(a) {"{"} ... {"}"}. Each call rolls afresh.
    A function that calls itself is a loop. x -> x * 2 is a function with no name.
help-if = if c {"{"} a {"}"} else if d {"{"} b {"}"} else {"{"} e {"}"} chooses a value. The else is required.
help-for = [value for x in xs if condition] makes a list. There may be several for and if parts.
help-in = x in xs is true if the list holds x, and x not in xs if it does not.
help-given = x given c is x over just those outcomes where c holds. It stands at the top of a query or a command.
help-and = Join and turn truths. and and or look at their right side only if they must.
help-true = The two truths. win is true and lose is false.
help-mod =
    Loosest first: ->, or, and, not, comparisons and in, .., + -, * / // mod, unary -, ^.
    / is exact, // rounds down, mod is the remainder, and 35% is 35/100.
help-branch = A fork written by hand. The weights total exactly 1, else takes the rest, and labels are optional.
help-lists = [1, 2] and 1..6 are lists, and xs[1] is the first member. + joins, - removes every copy, * n repeats.
    xs[2..4] is a slice.
help-records =
    {"{"}hits: 2, crit: false{"}"} is a record. Read a field as r.hits or r["hits"].
    r with {"{"}hits: 3{"}"} changes a field. Keys may be numbers: {"{"}1: "miss", 2: "hit"{"}"}[d2].
help-tests = count, filter, explode and reroll take a test: a bare comparison, a value, a list of values or a function.
help-assert = assert c shows nothing if c is certainly true, and both sides if not. assert c for n in xs checks each n.
help-explain = explain shows the branch list of a random value, or of P, mean, odds or solve of one, with the sum written out.
help-table = table n in xs {"{"} "caption": value, ... {"}"} shows a row for each n. With two variables it is a grid.
help-compare = compare a, "caption": b shows numbers or distributions side by side.
help-simulate = simulate x times n samples x and shows counts with their error. The seed is fixed unless --seed is given.
help-roll = roll x shows one fresh outcome.
help-who = who v shows each seat's chance of each role.
help-use = use "roles.wolf" brings in that file's definitions, by a path relative to this file, and shows none of its answers.
help-p = P(c) is the chance that c is true.
help-mean = mean(x) is the average of x.
help-variance = variance(x) is the mean square of the distance of x from its mean.
help-sd = sd(x) is the standard deviation, the square root of the variance.
help-median = median(x) is the least value whose cumulative chance reaches 1/2.
help-quantile = quantile(x, p) is the least value whose cumulative chance reaches p.
help-flip = flip(p) is true with chance p.
help-pick =
    pick(xs) is one member of a list, evenly.
    pick(xs, weights) takes each by its share of the weights.
help-draw = draw(xs, n) is a pool of n members, drawn without replacement.
help-dice =
    3d6, d20, d%, 4dF and (n)d(s) are pools of dice. A pool becomes its sum where a number is needed.
    dice(n, x) takes a number of sides, a list of faces or a function of no arguments.
help-pool = pool(a, b) joins handfuls of dice into one.
help-explode =
    p.explode(test) adds another die for each match, without limit. p! explodes the top face.
    p.explode(test, n) lets each die explode at most n times.
help-compound =
    p.compound(test) rolls each match again and adds it into the same die, without limit. p!! does so on the top face.
    p.compound(test, n) adds at most n rolls to each die.
help-reroll =
    p.reroll(test) rolls each match again until it no longer matches. p.reroll_once(test) keeps the second face.
    p.reroll_once(test, n) rerolls at most n dice, the lowest matches first.
help-highest = p.highest(n) and p.lowest(n) keep n dice. 4d6kh3 and 2d20kl1 keep; 4d6dl1 and 4d6dh1 drop.
help-largest-set = p.largest_set() is the most dice that show the same face.
help-longest-run = p.longest_run() is the length of the longest straight.
help-sets = p.sets() lists the sizes of all sets of equal dice, singles too, largest first.
help-cancel = p.cancel(q) removes one equal die from p for each die of q.
help-versus = p.versus(q) pairs highest with highest, leaves spare dice out, and gives {"{"}won, lost, tied{"}"}.
help-abs = abs(x) is x without its sign.
help-floor = floor(x) rounds down, ceil(x) up, and trunc(x) towards zero.
help-round = round(x) and round(x, digits) round to the nearest, halves away from zero.
help-sqrt = sqrt(x) is the square root. One that is no fraction is shown with only its certain digits.
help-factorial = factorial(n) is 1 * 2 * ... * n.
help-choose = choose(n, k) is the number of ways to pick k things of n.
help-min = Of one list or pool, the lowest or highest member. Of two or more arguments, the lowest or highest, pools as their sums.
help-minimax = minimax(rows) solves a zero-sum matrix game for the row player: its value, and the best mixes of rows and columns.
help-len = len(xs) is the number of members of a list, or of dice in a pool.
help-sum = sum(xs) adds the members of a list or a pool, and product(xs) multiplies them.
help-sorted = sorted(xs) is a rising list, reversed(xs) runs backwards, and unique(xs) has each member once.
help-any = any(xs) is true if some member is true, and all(xs) if every member is.
help-count = count(xs, test) is the number of members or dice that pass a test. See :help tests.
help-filter = filter(xs, test) keeps the members or dice that pass a test. See :help tests.
help-map = map(xs, f) applies a function to each member or die.
help-min-by = min_by(xs, f) and max_by(xs, f) give the member for which f is least or greatest.
help-fold = fold(xs, start, f) begins with start, and takes in one member after another with f(so_far, member).
help-mode = mode(x) is the likeliest value of x, or the least of several.
help-shuffle = shuffle(xs) is the list in a random order. shuffle(xs)[1..5] is five cards drawn in order.
help-clamp = clamp(x, low, high) is x, but at least low and at most high.
help-fold-faces =
    p.fold_faces(start, f) takes in each face that shows, rising, with f(so_far, face, count). fold_faces_down starts at the top.
    Given a list of pools, f gets a count for each. It is quick if so_far takes few different values.
help-remove = remove(xs, x) takes one copy of x out of a list or a pool. If x is a pool, it takes out one for each die.
help-subsets = subsets(xs) lists every way to keep some of the members.
help-zip = zip(xs, ys) pairs the members of two lists, as far as the shorter goes.
help-sort-by = sort_by(xs, f) is the list in rising order of f. Members that tie keep their order.
help-village =
    village {"{"} ... {"}"} is a position: the roster, the house rules and what has been said, one fact a line.
    Facts: roster, day, night, seats, rules, is, claims, finds, was, suspect.
help-roster =
    roster lists every role dealt, the dead included: 3 villager, seer, 2 wolf. As a string it is "村3占狼2",
    or one of the presets "11A", "12B", "12A猫" and "17A".
help-day =
    In a village, day 5 or night 0 says where play starts; the default is day 1. Night n follows day n.
    In an order, day is today's number.
help-seats = seats "A", "B" names seats. Any line that mentions a seat names it too.
help-is = "A" is medium, "A" is wolf or madman and "A" is not wolf are known to all. "A" is dead: died in any way.
help-claims =
    "A" claims seer: A holds that role or lies, and every honest holder has spoken.
    3 claim guard or cat is a joint claim by three unnamed seats.
help-finds = "A" finds "B" wolf, or human, is a result from a seer or medium claimant. It is true if A is honest.
help-was =
    "A" was lynched and "A" was bitten: died alone in that way, and the game went on.
    "A" was protected: the guard's target last night.
help-suspect = suspect "A" 2 makes the deals in which A is a wolf weigh twice as much.
help-rules =
    rules sets house rules:
      reveal             the role of each dead seat is shown
      may_pass           the town may lynch nobody, except after a day and a night with no death
      may_skip_bite      the wolves may bite nobody
      nightless          there are no nights
      quiet_first_night  on night 0 only seers act
      first_white        each seer starts with one human result
      majority_wins      the wolves must outnumber the rest, not just equal them
      wolves_lose_at 1   the town wins once only that many wolves are left
      no_power_play      no win by vote
      self_guard         a guard may protect himself
      no_repeat_guard    a guard may not protect the same seat two nights running
      random_biter       the biter is drawn evenly from the living wolves
      spoken_orders      in solve, the wolves hear the town's open night orders
      simple_orders      they hear them the next morning, and hidden guards share one ranking
      wipe_out_side      the wolves win once the plain town seats are all dead, or all the others
help-with = v with {"{"} ... {"}"} is a village with more lines after those of v.
help-role =
    role name {"{"} ... {"}"} makes a role from a team, traits, how it reads to a seer, and other names.
    Traits: bites, lies, inspects, autopsies, protects, drags, avenges, shoots, provable, survives_bite,
    dies_inspected, uncounted, plain, blocks, jails, kills, poisons, heals, follows ROLE.
    once or 2 times after kills, poisons or heals limits the uses.
help-play =
    play(v, plan) is one game: .winner is town, wolves or foxes, and .day is the day on which it ended.
    What the plan leaves open is left to chance.
help-play-day =
    play_day(v, n, plan) is day n of one game and the night after it: .lynched and .died are lists of roles,
    and .night is whether the night was played. The plan is optional.
help-odds = odds(v, plan) is the town's chance, with what the plan leaves open left to chance. The plan is optional.
help-solve = solve(v, plan) is the town's chance when both teams play every open decision best. The plan is optional.
help-solve-within = solve_within(v, 1%, plan) is a proven interval round solve's value, no wider than the gap. The plan is optional.
help-advise = advise v lists today's moves, best first, each with its exact worth or with the chance that the town can be sure of. --effort sets how long it works.
help-strategy = strategy v tells the plan behind the best move, as instructions that a table can follow.
help-review = review g compares each lynch of a log with the best move, and shows each loss that it can prove.
help-deal = deal(v) is one deal that fits the facts: a record from seat to role.
help-villager = A member of the town with no power.
help-seer = Town. Each night learns how one living seat reads: wolf or human.
help-medium = Town. Learns overnight whether the lynched seat was a wolf.
help-guard = Town. Each night shields another living seat from the bite.
help-cat = Town. If lynched, one living seat dies too, evenly at random. If bitten, the biter dies too.
help-hunter = Town. If lynched or bitten, is shown to be the hunter and shoots one living seat. For 狩人, see guard.
help-mason = Town. Nobody can fake this claim.
help-wolf = On the wolves' team. Bites one seat each night, and may lie.
help-madman = On the wolves' team, but reads human and does not bite. May lie.
help-fox = A team alone, which wins if it is alive at the end. Survives the bite, dies if inspected, and is not counted.
help-immoralist = On the foxes' team. Is counted, may lie, and dies as soon as no fox is alive.
help-miller = The miller is a villager who reads wolf to a seer, and the godfather a wolf who reads human.
help-roleblocker =
    A blocked seat's look, protection, kill, heal or bite does nothing that night. The roleblocker is a wolf who blocks,
    and the jailkeeper a townsman who blocks and protects one seat. block targets aims them.
help-vigilante = The vigilante may kill a seat each night, unless it is protected. kill targets aims him, and kill nobody holds him back.
help-witch = The witch may save the wolves' victim once and poison once, but not in one night. heal targets says whom she saves.
help-plan =
    plan {"{"} ... {"}"} is a list of orders, one a line: VERB targets, then perhaps by actors, then perhaps if condition.
    For each decision, the first order that applies and has a legal target is used. a + b joins two plans.
help-call = call seer, medium asks those roles to claim. call guard or cat asks for one joint claim. call nothing ends the day's calls.
help-lynch = lynch targets: the town lynches one of them, evenly. lynch nobody needs rules may_pass.
help-shoot = shoot targets: a dying hunter shoots one of them, evenly.
help-protect = protect targets: each guard shields one of them, by his own coin. by limits which seats the order speaks to.
help-inspect = inspect targets: each seer looks at one of them, by his own coin. by limits which seats the order speaks to.
help-bite = bite targets: the wolves bite one of them, evenly. by names the biter. bite nobody needs rules may_skip_bite.
help-fake = fake seer by holders(madman) sends one of the wolves' team into a claim. Every fake line that applies is used.
help-report = report wolf or report human is what a fake seer or medium says. The default is human.
help-best = VERB best targets lets solve pick among the targets. play still draws evenly.
help-alive = In an order: the living seats.
help-greys = In an order: the living with no claim, no is line and no seer claimant's report on them.
help-accused = In an order: the living whom some seer claimant has called a wolf.
help-suspects =
    In an order: suspects are the living who may be a wolf, by the rules and public events alone.
    proven(role) are those who must hold that role.
help-claimants = In an order: claimants(role) are the living whose claim includes that role.
help-holders = In the wolves' orders only: holders(role) are the living who really hold a role of their team.
help-peace = In an order: whether last night passed with no death.
