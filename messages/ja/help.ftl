## `:help`. The names and the example of each topic are in src/session/repl/topics.rs.

help-overview =
    式を入力すると結果が表示され、定義を入力すると記憶されます。

      2d6                                          出目の分布
      P(2d6 >= 10)                                 厳密な確率
      let v = village {"{"} roster 4 村人, 人狼 {"}"}      定義
      explain odds(v)                              村勝率とその内訳
      配役 9スタ                                   ログを始める

    :help 名前        その語の説明と使用例
    :list             いま有効な定義の一覧
    :load ファイル    ファイルを実行し、定義を引き継ぐ
    :save ファイル    入力した内容をスクリプトとして保存（上書きは :save!）
    :undo             ログの最後の行や、最後の定義を取り消す
    :reset            すべての定義を消す
    :examples [名前]  付属のサンプルの一覧、または実行
    :quit             終了（Ctrl-D でも終了）

    Tab で名前を補完し、Ctrl-C で長い計算を止められます。かっこが開いている間は、入力が次の行に続きます。

    :help で調べられる語:
      文法      let fn if for given branch lists records operators tests
      コマンド  assert explain table compare simulate roll who views 最善 手順 振り返り use
      確率統計  P mean variance sd median mode quantile
      ダイス    flip pick draw shuffle dice pool explode compound reroll highest lowest
                largest_set longest_run sets cancel versus fold_faces
      数        abs floor ceil trunc round sqrt factorial choose min max clamp minimax
      リスト    len sum product sorted reversed unique any all count filter map min_by max_by fold
                remove subsets zip sort_by
      村        ログ 視点 village roster day seats is claims finds was suspect rules with role play odds solve deal
      役職      村人 占い師 霊能者 狩人 猫又 ハンター 共有者 人狼 狂人 妖狐
      進行      plan call lynch shoot protect inspect bite fake report best
                alive greys accused suspects claimants proven holders peace
help-help = :help はコマンドと項目の一覧を表示します。:help 名前 は、その語の説明か、自分で書いた定義を表示します。
help-list = :list は、いま有効な定義を入力したとおりに表示します。値のリストについては :help lists を見てください。
help-load = :load ファイル は、ファイルを実行して結果を表示し、その定義を引き継ぎます。
help-save =
    :save ファイル は、成功した入力すべてを、同じ結果が出るスクリプトとして保存します。
    定義し直した名前には、x_1 のように番号がつきます。上書きするには :save! ファイル と入力します。
help-reset = :reset は、すべての定義と、:save で保存されるはずの入力を消します。
help-examples = :examples は付属のサンプルを一覧にします。:examples 名前 は、サンプルを実行して定義を引き継ぎます。
help-quit = :quit は、Ctrl-D と同じく対話モードを終了します。定義は残らないので、先に :save してください。
help-let = let 名前 = 値 で、値に名前をつけます。名前をつけたダイスは、何度使っても同じ 1 回の出目です。
help-fn =
    fn 名前(a, b) = 値 または fn 名前(a) {"{"} ... {"}"} で関数を定義します。ダイスは呼び出すたびに振り直します。
    自分自身を呼び出す関数は繰り返しになります。x -> x * 2 は名前のない関数です。
help-if = if c {"{"} a {"}"} else if d {"{"} b {"}"} else {"{"} e {"}"} は、条件によって値を選びます。else は省略できません。
help-for = [値 for x in xs if 条件] でリストを作ります。for と if はいくつでも並べられます。
help-in = x in xs はリストに x があるとき、x not in xs はないときに成立します。
help-given = x given c は、c が成立する場合だけに限った x です（条件つき確率）。P や mean、コマンドの一番外側に書きます。
help-and = 条件の「かつ」「または」「でない」です。and と or は、必要なときだけ右側を調べます。
help-true = 成立と不成立を表す値です。win は true、lose は false と同じです。
help-mod =
    結びつきの弱い順に: ->、or、and、not、比較と in、..、+ -、* / // mod、符号の -、^。
    / は厳密な割り算、// は切り捨て、mod は余り、35% は 35/100 です。
help-branch = 自分で書く場合分けです。確率の合計はちょうど 1 にします。else は残り全部を受け持ち、ラベルは省略できます。
help-lists = [1, 2] や 1..6 はリストで、xs[1] が最初の要素です。+ は連結、- は同じ要素をすべて削除、* n は繰り返しです。
    xs[2..4] は一部を切り出します。
help-records =
    {"{"}hits: 2, crit: false{"}"} はレコードです。項目は r.hits または r["hits"] で読みます。
    r with {"{"}hits: 3{"}"} は項目を変えます。{"{"}1: "miss", 2: "hit"{"}"}[d2] のように、数もキーにできます。
help-tests = count、filter、explode、reroll には条件を渡します。条件は、>= 8 のような比較、値、値のリスト、関数のどれかです。
help-assert = assert c は、c が必ず成立すれば何も表示せず、そうでなければ両辺を表示します。assert c for n in xs は、すべての n で確かめます。
help-explain = explain は、ランダムな値や、その P、mean、odds、solve について、分岐の一覧と計算式を表示します。
help-table = table n in xs {"{"} "見出し": 値, ... {"}"} は、n ごとに 1 行の表を作ります。変数が 2 つなら縦横の表になります。
help-compare = compare a, "見出し": b は、数や分布を並べて比べます。
help-simulate = simulate x times n は、x を n 回試して、回数と誤差を表示します。--seed を指定しなければ、シードは固定です。
help-roll = roll x は、実際に 1 回振った結果を表示します。
help-who = who v は、参加者ごとに各役職の確率を表示します。
help-use = use "roles.wolf" は、そのファイルの定義を読み込みます。パスはこのファイルからの相対パスで、読み込んだ側の結果は表示しません。
help-p = P(c) は、c が成立する確率です。
help-mean = mean(x) は、x の期待値（平均）です。
help-variance = variance(x) は分散、つまり x と平均の差の 2 乗の期待値です。
help-sd = sd(x) は標準偏差、つまり分散の平方根です。
help-median = median(x) は中央値、つまり累積確率が 1/2 に達する最小の値です。
help-quantile = quantile(x, p) は、累積確率が p に達する最小の値です。
help-flip = flip(p) は、確率 p で成立します。
help-pick =
    pick(xs) は、リストから等確率で選んだ 1 つです。
    pick(xs, 重み) は、重みのリストの割合で選びます。
help-draw = draw(xs, n) は、リストから戻さずに引いた n 個のプールです。
help-dice =
    3d6、d20、d%、4dF、(n)d(s) はダイスプールです。数が必要な場所では、出目の合計になります。
    dice(n, x) の x には、面の数、出目のリスト、引数のない関数のどれかを渡します。
help-pool = pool(a, b) は、複数のダイスプールを 1 つにまとめます。
help-explode =
    p.explode(条件) は、条件に合う出目 1 つにつきダイスを 1 個、際限なく追加します。p! は最大の目で追加します。
    p.explode(条件, n) では、追加はダイス 1 個につき n 回までです。
help-compound =
    p.compound(条件) は、条件に合うダイスを際限なく振り足し、同じダイスの出目に加えます。p!! は最大の目で振り足します。
    p.compound(条件, n) では、振り足しはダイス 1 個につき n 回までです。
help-reroll =
    p.reroll(条件) は、条件に合わなくなるまで振り直します。p.reroll_once(条件) は 1 回だけ振り直します。
    p.reroll_once(条件, n) は、条件に合うダイスを小さい順に n 個まで振り直します。
help-highest = p.highest(n) は大きい順、p.lowest(n) は小さい順に n 個残します。4d6kh3 と 2d20kl1 は残す書き方、4d6dl1 と 4d6dh1 は除く書き方です。
help-largest-set = p.largest_set() は、同じ目が最も多くそろった個数です。
help-longest-run = p.longest_run() は、最も長いストレート（連番）の長さです。
help-sets = p.sets() は、同じ目ごとの個数を多い順に並べたリストです。1 個だけの目も含みます。
help-cancel = p.cancel(q) は、q のダイス 1 個につき、同じ目のダイスを p から 1 個取り除きます。
help-versus = p.versus(q) は、大きい目から順に 1 個ずつ比べ、勝ち・負け・引き分けの数 {"{"}won, lost, tied{"}"} を返します。余ったダイスは数えません。
help-abs = abs(x) は、x の絶対値です。
help-floor = floor(x) は小さいほうへ、ceil(x) は大きいほうへ、trunc(x) は 0 に近いほうへ丸めます。
help-round = round(x) と round(x, 桁数) は四捨五入です。ちょうど半分のときは、0 から遠いほうへ丸めます。
help-sqrt = sqrt(x) は平方根です。分数にならないときは、確実な桁だけを表示します。
help-factorial = factorial(n) は階乗 1 * 2 * ... * n です。
help-choose = choose(n, k) は、n 個から k 個を選ぶ組み合わせの数です。
help-min = リストやプールを 1 つ渡すと、その中の最小・最大です。2 つ以上渡すと、それらの最小・最大で、プールは合計で比べます。
help-minimax = minimax(rows) は、ゼロ和の行列ゲームを行の側から解き、ゲームの値と、行と列それぞれの最適な混合戦略を返します。
help-len = len(xs) は、リストの要素数、またはプールのダイスの個数です。
help-sum = sum(xs) はリストやプールの合計、product(xs) は積です。
help-sorted = sorted(xs) は小さい順に並べ、reversed(xs) は逆順にし、unique(xs) は重複を取り除きます。
help-any = any(xs) はどれか 1 つが成立するとき、all(xs) はすべてが成立するときに成立します。
help-count = count(xs, 条件) は、条件に合う要素やダイスの個数です。条件の書き方は :help tests にあります。
help-filter = filter(xs, 条件) は、条件に合う要素やダイスだけを残します。条件の書き方は :help tests にあります。
help-map = map(xs, f) は、要素やダイスの 1 つ 1 つに関数を適用します。
help-min-by = min_by(xs, f) と max_by(xs, f) は、f が最小・最大になる要素を返します。
help-fold = fold(xs, 初期値, f) は、初期値から始めて、f(ここまでの値, 要素) で要素を順に取り込みます。
help-mode = mode(x) は最頻値です。複数あるときは最小のものを返します。
help-shuffle = shuffle(xs) は、リストをランダムに並べ替えます。shuffle(xs)[1..5] は、順番に引いた 5 枚です。
help-clamp = clamp(x, 下限, 上限) は、x を下限以上、上限以下に収めます。
help-fold-faces =
    p.fold_faces(初期値, f) は、出た目を小さい順に f(ここまでの値, 出目, 個数) で取り込みます。fold_faces_down は大きい順です。
    プールのリストを渡すと、f はプールごとの個数を受け取ります。途中の値の種類が少ないほど速くなります。
help-remove = remove(xs, x) は、リストやプールから x を 1 つだけ取り除きます。x がプールなら、その出目を 1 つずつ取り除きます。
help-subsets = subsets(xs) は、要素の残し方をすべて並べたリストです。
help-zip = zip(xs, ys) は、2 つのリストの要素を、短いほうが尽きるまで順に組にします。
help-sort-by = sort_by(xs, f) は、f の値が小さい順に並べ替えます。同じ値の要素は元の順のままです。
help-village =
    village {"{"} ... {"}"} は村の状況です。配役、ルール、公開された情報を 1 行に 1 つずつ書きます。
    書ける情報: roster、day、night、seats、rules、is、claims、finds、was、suspect。
help-roster =
    roster には、死者も含めた配役を 3 村人, 占い師, 2 人狼 のように書きます。文字列なら "村3占狼2"、
    定番の配役なら "11A"、"12B"、"12A猫"、"17A" と書けます。
help-day =
    村の中の day 5 や night 0 は、開始する時点です。省略すると 1 日目の昼です。n 日目の夜は n 日目の昼の後です。
    進行の指示の中では、day は今日が何日目かを表します。
help-seats = seats "A", "B" で参加者に名前をつけます。ほかの行に名前を書くだけでも、その参加者が作られます。
help-is = "A" is 霊能、"A" is 人狼 or 狂人、"A" is not 人狼 は、全員から見て確定した情報です。"A" is dead は、死因を問わない死亡です。
help-claims =
    "A" claims 占い師 は CO です。A は真か騙りのどちらかで、真は全員 CO 済みとみなします。
    3 claim 狩人 or 猫又 は、名前のない 3 人によるギドラ CO です。
help-finds = "A" finds "B" wolf（白なら human）は、占い CO や霊能 CO をした人の結果です。A が真なら正しい結果です。
help-was =
    "A" was lynched は吊り、"A" was bitten は噛みです。その 1 人だけが死に、ゲームが続いたことを表します。
    "A" was protected は、昨夜の護衛先です。
help-suspect = suspect "A" 2 は、A が狼である内訳の重みを 2 倍にします。
help-rules =
    rules でルールを設定します。
      reveal             死亡時に役職を公開する
      may_pass           吊りなしを選べる（昼も夜も死者が出なかった直後を除く）
      may_skip_bite      噛みなしを選べる
      nightless          夜がない
      quiet_first_night  0 日目の夜は占い師だけが行動する
      first_white        占い師は初日に白を 1 つ知らされる（初日白）
      majority_wins      狼は同数では勝てず、過半数で勝つ
      wolves_lose_at 1   狼がその数まで減ったら村の勝ち
      no_power_play      パワープレイ（PP）なし
      self_guard         自分を護衛できる
      no_repeat_guard    連続護衛なし
      random_biter       噛み役は生きている狼から等確率で決まる
      spoken_orders      solve で、村が公開した夜の指示が狼にも聞こえる
      simple_orders      夜の指示を翌朝に公開し、潜伏狩人には共通の護衛順位を出す
      wipe_out_side      素村か役職者のどちらかが全滅したら狼の勝ち（屠边）
help-with = v with {"{"} ... {"}"} は、村 v の後に行を書き足した村です。
help-role =
    role 名前 {"{"} ... {"}"} は、陣営、能力、占われたときの結果、別名を決めて役職を作ります。
    能力: bites（噛む）、lies（騙る）、inspects（占う）、autopsies（霊能）、protects（護衛）、drags（吊られると道連れ）、
    avenges（噛まれると道連れ）、shoots（死亡時に撃つ）、provable（騙られない）、survives_bite（噛まれても死なない）、
    dies_inspected（呪殺される）、uncounted（人数に数えない）、plain（素村として数える）、blocks（妨害）、jails（妨害して守る）、
    kills（夜に殺す）、poisons（毒殺）、heals（救出）、follows 役職（後追い）。
    kills、poisons、heals の後に once や 2 times と書くと、使える回数を制限できます。
help-play =
    play(v, 進行) は 1 回のゲームです。.winner は勝った陣営（town、wolves、foxes）、.day は決着した日です。
    進行で決めていないところはランダムです。
help-play-day =
    play_day(v, n, 進行) は、1 回のゲームの n 日目の昼とその夜です。.lynched（吊り）と .died（死者）は役職のリスト、
    {"."}night は夜まで進んだかどうかです。進行は省略できます。
help-odds = odds(v, 進行) は、進行で決めていないところをランダムにしたときの村勝率です。進行は省略できます。
help-solve = solve(v, 進行) は、進行で決めていないところを両陣営が最善に打ったときの村勝率です。進行は省略できます。
help-solve-within = solve_within(v, 1%, 進行) は、solve の値を含むと証明された区間を、指定した幅以内で返します。進行は省略できます。
help-advise = 最善 v は、今日の手を良い順に並べ、正確な勝率か、村が確保できる勝率（下限）を示します。計算量は --effort で変えられます。
help-strategy = 手順 v は、最善手からの進行を、そのまま卓で使える形で示します。
help-review = 振り返り g は、ログの吊りを一つずつ最善手と比べ、証明できた損失を示します。
help-deal = deal(v) は、情報に合う内訳の 1 つです。参加者の名前から役職を引くレコードになります。
help-villager = 能力のない、村陣営の役職です。
help-seer = 村陣営。毎晩、生存者 1 人が人狼か人間かを占います。
help-medium = 村陣営。吊られた人が人狼だったかどうかが、その夜に分かります。
help-guard = 村陣営。毎晩、自分以外の生存者 1 人を噛みから守ります。
help-cat = 村陣営。吊られると、生存者 1 人を等確率で道連れにします。噛まれると、噛んだ狼を道連れにします。
help-hunter = 村陣営。吊られたり噛まれたりすると、ハンターであることが公開され、生存者 1 人を撃ちます。護衛する狩人は guard です。
help-mason = 村陣営。この役職は誰も騙れません。
help-wolf = 狼陣営。毎晩 1 人を噛みます。騙ることもできます。
help-madman = 狼陣営ですが、占い結果は人間で、噛みません。騙ることができます。
help-fox = 単独の陣営で、決着時に生きていれば勝ちます。噛まれても死なず、占われると死に、人数には数えません。
help-immoralist = 妖狐陣営。人数に数えられ、騙ることができます。妖狐が全滅すると後を追って死にます。
help-miller = 狼憑き（miller）は占うと人狼と出る村人、godfather は占うと人間と出る人狼です。
help-roleblocker =
    妨害された人の占い、護衛、殺害、救出、噛みは、その夜は無効になります。roleblocker は妨害できる人狼、
    jailkeeper は 1 人を妨害しつつ守る村陣営の役職です。block 対象 で相手を指示します。
help-vigilante = vigilante は、護衛されていない人を毎晩 1 人殺せます。kill 対象 で相手を指示し、kill nobody で見送らせます。
help-witch = 魔女は、噛まれた人の救出と毒殺を 1 回ずつ行えます。同じ夜に両方は使えません。heal 対象 で、誰を救うかを指示します。
help-plan =
    plan {"{"} ... {"}"} は進行です。1 行に 1 つ、「動詞 対象」の後に、必要なら「by 実行者」「if 条件」の順で指示を書きます。
    判断のたびに、条件に合い、選べる対象がいる最初の指示を使います。a + b は 2 つの進行をつなぎます。
help-call = call 占い師, 霊能 は、その役職に CO を求めます。call 狩人 or 猫又 はギドラ CO を求めます。call nothing は、その日の CO 指示を打ち切ります。
help-lynch = lynch 対象: 対象の中から等確率で 1 人を吊ります。lynch nobody（吊りなし）には rules may_pass が必要です。
help-shoot = shoot 対象: 死亡したハンターが、対象の中から等確率で 1 人を撃ちます。
help-protect = protect 対象: 狩人がそれぞれ独立に、対象の中から 1 人を護衛します。by で、指示する相手を絞れます。
help-inspect = inspect 対象: 占い師がそれぞれ独立に、対象の中から 1 人を占います。by で、指示する相手を絞れます。
help-bite = bite 対象: 狼が、対象の中から等確率で 1 人を噛みます。by で噛み役を指定します。bite nobody（噛みなし）には rules may_skip_bite が必要です。
help-fake = fake 占い師 by holders(狂人) は、狼陣営の 1 人を騙りに出します。条件に合う fake の行は、すべて使われます。
help-report = report wolf（黒）と report human（白）は、騙りの占い師や霊能者が出す結果です。省略すると白です。
help-best = 「動詞 best 対象」と書くと、solve が対象の中から最善を選びます。play では等確率のままです。
help-alive = 進行の指示の中で、生存者全員を表します。
help-greys = 進行の指示の中で、グレー（CO がなく、is の行がなく、占い結果も出されていない生存者）を表します。
help-accused = 進行の指示の中で、占い CO の誰かから黒を出された生存者を表します。
help-suspects =
    進行の指示の中で、suspects は、ルールと公開情報だけから見て狼の可能性がある生存者を表します。
    proven(役職) は、その役職だと確定している人です。
help-claimants = 進行の指示の中で、claimants(役職) は、その役職を含む CO をした生存者を表します。
help-holders = 狼陣営の指示の中でだけ使えます。holders(役職) は、狼陣営のその役職を実際に持つ生存者です。
help-peace = 進行の指示の中で、昨夜が平和（死者なし）だったかどうかを表します。
