CREATE TABLE IF NOT EXISTS games (
    id TEXT NOT NULL UNIQUE,
    mode TEXT NOT NULL,                   -- 'daily' or 'ranked'
    day TEXT NOT NULL,
    player TEXT NOT NULL,
    token TEXT NOT NULL,
    turn INTEGER NOT NULL DEFAULT 0,      -- Ranked: the moves made.
    last_move TEXT NOT NULL DEFAULT '',   -- Ranked: kept with its reply, in case that is lost.
    last_reply TEXT NOT NULL DEFAULT '',
    score INTEGER,                        -- Both NULL until the game is won.
    move_count INTEGER,
    PRIMARY KEY (mode, day, player)
)
