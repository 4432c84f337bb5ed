// The title of each example in the language that its first line is not in.
import type { Lang } from ".";

export const EXAMPLE_TITLES: Record<Lang, Record<string, string>> = {
  en: {
    "log-nine-ja": "The log of a nine-player game, written in Japanese",
  },
  ja: {
    balance: "この配役は公平か：配役を考える人のための表",
    "branch-lists": "場合分け：手で書いて、合計は wolf に任せる",
    "dice-pools": "ダイスプール：選ぶ、数える、振り直す、揃える",
    "exploding-dice": "振り足すダイス：回数に上限がなくても厳密に",
    "first-steps": "はじめの一歩：ダイス、確率、名前、関数",
    "five-players": "標準の 5 人村：村人 2、占い師、狂人、人狼",
    "game-in-progress": "進行中の 9 人村",
    gidora: "ギドラCO",
    guard: "人狼 1 匹に対して、狩人にはどれだけの価値があるか",
    "log-nine": "9 人村のログを英語で書いて、それぞれの視点から見る",
    "lone-wolf": "n 人村で、1 匹の人狼はどれくらい勝てるか",
    loops: "ループ：自分を呼び出す関数を厳密に解く",
    "mafia-setup": "役職ごとの価値：Mafia の配役を 1 つずつ調べる",
    "many-wolves": "ランダムに吊る村は、2 匹以上の人狼にどれくらい勝てるか",
    "odd-or-even": "村人が 1 人増えると、村は不利になるか",
    "rifle-or-shotgun": "ライフルとショットガン：平均ダメージが同じなら、どちらが危険か",
    roller: "霊能 CO が 2 人：ローラーすべきか",
    "two-and-two": "2-2 進行：最初に吊るのは霊能か、占いか、グレーか",
  },
};
