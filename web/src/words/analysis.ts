// What the folds under the board say, in English and Japanese. `{}` stands for a detail.

export const ANALYSIS_WORDS = {
  views: ["Points of view", "各視点"],
  advice: ["Advice", "最善手"],
  townChance: ["The town's chance", "村勝率"],
  longer: ["Think longer", "もっと深く読む"],
  grounds: ["What the figures rest on", "この数字の前提"],
  tooWeak: [
    "The floors are too weak to guide. Think longer, or look again later in the game.",
    "下限が弱く、判断の目安になりません。もっと深く読むか、もう少し進んだ局面で見てください。",
  ],

  // The review
  review: ["Review", "振り返り"],
  played: ["played", "実際の吊り"],
  bestMove: ["best found", "最善手"],
  reviewHint: [
    "A solid bar is what the town could be sure of. Tap a day to try another move.",
    "濃い棒は、村が確保できた勝率です。日をタップすると、別の手を試せます。",
  ],
  lynchOf: ["lynched {}", "{}を吊った"],
  noLynch: ["lynched nobody", "誰も吊らなかった"],
  bestWas: ["best: {}", "最善: {}"],
  loss: ["loss", "損失"],
  unproven: ["not proven", "未証明"],

  // A strategy
  strategy: ["Strategy, step by step", "手順をたどる"],
  planWins: ["This plan wins", "この手順の勝率"],
  planIsEarlier: ["This plan starts from an earlier position.", "前の局面から始まる手順です。"],
  replan: ["Plan from here", "今の局面で作る"],
  askOrders: ["The town's move:", "村の手:"],
  askDraw: ["Draw one by lot, in secret.", "伏せたまま、くじで 1 つ選びます。"],
  askDeaths: ["Who died?", "死亡したのは？"],
  askRoles: ["Which role was shown?", "公開された役職は？"],
  askClaims: ["Who claimed?", "CO したのは？"],
  askResults: ["What was reported?", "出た結果は？"],
  draw: ["Draw for me", "くじを引く"],
  allLots: ["All {} lots", "くじの中身（{} 通り）"],
  noOrders: ["no orders", "指示なし"],
  noDeath: ["nobody died", "死亡者なし"],
  noClaim: ["nobody claimed", "CO なし"],
  nobodyElse: ["nobody else", "ほかにはいない"],
  noneOfThese: ["none of these", "どれでもない"],
  unlisted: ["Anything else ends the game, or the plan.", "これ以外の場合は、決着しているか、手順の想定外です。"],
  takeBack: ["Go back to here", "ここまで戻る"],
  planOver: ["The game ends here.", "ここで決着します。"],
  planFolded: [
    "The plan is told no further. Enter these events on the board, and plan from there.",
    "この先は省略されています。ここまでの進行を盤面に入力して、その局面で手順を作り直してください。",
  ],
  planGivenUp: ["The plan counts on no win from here.", "この展開では、勝ちを見込んでいません。"],
} as const;
