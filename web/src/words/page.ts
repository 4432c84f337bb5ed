// What the page says, but for the board, in English and Japanese. `{}` stands for a detail.

export const PAGE_WORDS = {
  tagline: ["Exact odds for Werewolf villages and tabletop dice", "人狼とダイスの確率を厳密に計算"],
  language: ["Language", "言語"],
  home: ["Drafts and examples", "下書きとサンプル"],
  name: ["Name of the draft", "下書きの名前"],
  menu: ["Menu", "メニュー"],
  close: ["Close", "閉じる"],
  board: ["Board", "盤面"],
  script: ["Script", "スクリプト"],
  manual: ["Manual", "マニュアル"],
  chapter: ["Chapter", "章"],
  try: ["Try this", "試す"],
  undo: ["Undo", "元に戻す"],
  redo: ["Redo", "やり直す"],
  newGame: ["New game", "新しい村"],
  gameOffer: ["Tap in a game of Werewolf, and see who the wolves may be", "人狼の進行をタップで記録して、狼の確率を見る"],
  dice: ["Dice and scripts", "ダイスと計算"],
  diceOffer: ["Type a roll or a village, and get its exact odds", "ダイスや配役を入力して、厳密な確率を求める"],
  examples: ["Examples", "サンプル"],
  examplesOffer: ["Worked scenarios to read, run and change", "読んで、実行して、書き換えられるシナリオ"],
  drafts: ["Your drafts", "下書き"],
  unnamed: ["scenario", "シナリオ"],
  linkName: ["from a link", "リンクのシナリオ"],
  delete: ["Delete {}", "「{}」を削除"],
  deleted: ["“{}” is deleted.", "「{}」を削除しました。"],
  restore: ["Bring it back", "削除を取り消す"],
  contested: [
    "Another tab has changed this draft, so your version is now kept as “{}”.",
    "この下書きは別のタブで変更されていたため、こちらの内容は「{}」として保存しました。",
  ],
  open: ["Open a file", "ファイルを開く"],
  save: ["Save the file", "ファイルに保存"],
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
  notRun: ["The last run was stopped", "前回の実行は途中で停止しました"],
  reached: ["Stopped here", "停止した時点の結果"],
  contents: ["List of the {} answers", "結果の一覧（{} 件）"],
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
    "The link is copied, but its {} characters are more than Discord takes. There, attach the file from “Save the file”.",
    "リンクをコピーしましたが、{} 文字あるため Discord には貼れません。「ファイルに保存」したものを添付してください。",
  ],
  uncopied: ["The link is in the address bar. Copy it from there.", "アドレスバーにリンクを表示しました。そこからコピーしてください。"],
  broken: [
    "This link is damaged, perhaps cut short. Your drafts are unchanged.",
    "リンクが壊れています（途中で切れているかもしれません）。下書きはそのままです。",
  ],
  newer: [
    "This link needs a newer playground. Your drafts are unchanged.",
    "このリンクは新しいバージョンで作られているため開けません。下書きはそのままです。",
  ],
  unstored: [
    "This browser does not keep your draft. Use “Save the file” before you leave.",
    "このブラウザでは下書きを保持できません。閉じる前に「ファイルに保存」してください。",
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
