// Everything that the page itself says, in both languages.

export type Lang = "en" | "ja";

const WORDS = {
  tagline: ["Exact odds for Werewolf villages and tabletop dice", "人狼とダイスの確率を厳密に計算"],
  language: ["Language", "言語"],
  scenario: ["Scenario", "シナリオ"],
  examples: ["Examples…", "サンプルを選ぶ…"],
  open: ["Open", "開く"],
  save: ["Save", "保存"],
  page: ["Save as page", "HTML で保存"],
  csv: ["Save as CSV", "CSV で保存"],
  link: ["Copy link", "リンクをコピー"],
  run: ["Run", "実行"],
  stop: ["Stop", "停止"],
  format: ["Format", "表示形式"],
  charts: ["Charts", "グラフ"],
  text: ["Text", "テキスト"],
  running: ["Working…", "計算中…"],
  done: ["Done", "完了"],
  failed: ["Ended with a problem", "問題がありました"],
  stopped: ["Stopped", "停止しました"],
  error: ["Error", "エラー"],
  warning: ["Warning", "警告"],
  line: ["line {}", "{} 行目"],
  silent: ["Nothing to show, and no assert failed.", "表示する結果はありません。失敗した assert もありません。"],
  crashed: [
    "This run needed more memory or deeper nesting than the browser allows. The wolf command has room for more.",
    "ブラウザで使えるメモリまたは入れ子の深さを超えました。コマンド版の wolf なら、より大きな計算ができます。",
  ],
  memory: ["this needs more than the playground's {} GiB of memory", "プレイグラウンドで使えるメモリ（{} GiB）を超えます"],
  flooded: [
    "The rest is too long to show here. Ask for fewer rows, or use “Save as page”.",
    "結果が長すぎるため、これ以上は表示できません。行数を減らすか、「HTML で保存」を使ってください。",
  ],
  unsupported: [
    "This browser cannot run the playground. Try a recent Chrome, Firefox or Safari.",
    "このブラウザでは動作しません。新しい Chrome、Firefox、Safari をお試しください。",
  ],
  copied: ["The link is copied. It holds the whole scenario.", "リンクをコピーしました。シナリオ全文がリンクに入っています。"],
  copiedLocal: [
    "The link is copied, but it opens only on this computer, since this page is a file here.",
    "リンクをコピーしました。このページはローカルのファイルなので、リンクはこの端末でしか開けません。",
  ],
  copiedLong: [
    "The link is copied, but its {} characters are more than Discord takes. There, attach the file from “Save”.",
    "リンクをコピーしましたが、{} 文字あるため Discord には貼れません。「保存」したファイルを添付してください。",
  ],
  uncopied: ["The link is in the address bar. Copy it from there.", "アドレスバーにリンクを表示しました。そこからコピーしてください。"],
  broken: [
    "This link is damaged, perhaps cut short. Your draft is unchanged.",
    "リンクが壊れています（途中で切れているかもしれません）。下書きはそのままです。",
  ],
  newer: [
    "This link needs a newer playground. Your draft is unchanged.",
    "このリンクは新しいバージョンで作られているため開けません。下書きはそのままです。",
  ],
  linked: [
    "This scenario came from a link. Your draft is kept until you edit it.",
    "リンクのシナリオを表示しています。編集するまで、下書きは残ります。",
  ],
  replaced: ["Your draft was replaced.", "下書きを置き換えました。"],
  restore: ["Back to my draft", "下書きに戻す"],
  unstored: [
    "This browser does not keep your draft. Use “Save” before you leave.",
    "このブラウザでは下書きを保持できません。閉じる前に「保存」してください。",
  ],
  unreadable: ["That file cannot be opened: {}", "ファイルを開けません: {}"],
  guessed: [
    "This file is not in UTF-8, and was read as {}. If names look garbled, choose its encoding.",
    "このファイルは UTF-8 ではないため、{} として読みました。文字化けしていたら、文字コードを選んでください。",
  ],
  chosen: ["This file was read as {}.", "このファイルを {} として読みました。"],
  encoding: ["Encoding…", "文字コード…"],
  tooLarge: ["it is too large for a scenario", "シナリオとしては大きすぎます"],
  starter: [
    `# Edit this, then press Run.
"two dice": 2d6

let five = village { roster 3 villager, seer, wolf }
"lynching at random": odds(five)

table n in 3..12 {
  "one wolf": odds(village { roster (n - 1) villager, wolf })
}
`,
    `# 書き換えて「実行」を押してください。
"サイコロ2個": 2d6

let 五人村 = village { roster "村村村占狼" }
"ランダムに吊る場合": odds(五人村)

table 人数 in 3..12 {
  "狼1匹": odds(village { roster (人数 - 1) 村人, 人狼 })
}
`,
  ],
} as const;

export type Word = keyof typeof WORDS;

export function isLang(tag: string | null): tag is Lang {
  return tag === "en" || tag === "ja";
}

export function currentLang(): Lang {
  return document.documentElement.lang === "ja" ? "ja" : "en";
}

export function sayIn(lang: Lang, word: Word, detail = ""): string {
  return WORDS[word][lang === "ja" ? 1 : 0].replace("{}", () => detail);
}

export function say(word: Word, detail = ""): string {
  return sayIn(currentLang(), word, detail);
}

/** Makes an element say a word, now and after any change of language. */
export function setWord(element: HTMLElement, word: Word, detail = ""): void {
  Object.assign(element.dataset, { word, detail });
  element.textContent = say(word, detail);
}

export function setLang(lang: Lang): void {
  document.documentElement.lang = lang;
  for (const element of document.querySelectorAll<HTMLElement>("[data-word]")) {
    element.textContent = say(element.dataset.word as Word, element.dataset.detail);
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) {
    element.ariaLabel = say(element.dataset.label as Word);
  }
}
