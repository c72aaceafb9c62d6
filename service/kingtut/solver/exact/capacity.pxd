cdef enum:
    SLOTS = 64
    COVERS = 2
    ROWS = 16
    TALON = 104
    TALON_WORDS = 7
    KEY_WORDS = TALON_WORDS + 1
    RANKS = 14
    COPIES = 8
    PACKET = 8
    LAYERS = SLOTS + TALON // 2 + 1
    RIVALS = 8
