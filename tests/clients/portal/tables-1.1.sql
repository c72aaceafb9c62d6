CREATE TABLE IF NOT EXISTS games (
    id TEXT NOT NULL UNIQUE,
    mode TEXT NOT NULL,                   -- 'daily', 'ranked' or 'tournament'
    day TEXT NOT NULL,                    -- The round's name. A tournament's has the time too.
    player TEXT NOT NULL,
    token TEXT NOT NULL,
    turn INTEGER NOT NULL DEFAULT 0,      -- The moves made through the portal.
    last_move TEXT NOT NULL DEFAULT '',   -- Kept with its reply, in case that is lost.
    last_reply TEXT NOT NULL DEFAULT '',
    score INTEGER,                        -- Both NULL until the game is won.
    move_count INTEGER,
    PRIMARY KEY (mode, day, player)
);
CREATE TABLE IF NOT EXISTS moves (
    id TEXT NOT NULL REFERENCES games (id),
    turn INTEGER NOT NULL,
    move TEXT NOT NULL,
    seconds REAL NOT NULL,                -- Since the start of the round.
    PRIMARY KEY (id, turn)
);
CREATE TABLE IF NOT EXISTS tournaments (
    name TEXT PRIMARY KEY,
    token TEXT NOT NULL,                  -- Never played: each player gets a copy.
    par INTEGER                           -- NULL until it is asked for, after the close.
);
