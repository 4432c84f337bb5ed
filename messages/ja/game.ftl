best-play-unproven = 見つかった最善手を証明できなかったため、値を示しません
report-this-fault = wolf の不具合です。このシナリオを添えてお知らせください
progress-solving = 最善手を計算中: { $low }%〜{ $high }%、{ $seen } 局面
