/** The ready challenges. Each `deal` is written like a link, and the server judges it. */
export const CHALLENGES = [
  {
    name: "Four aces",
    aim: "Take every ace from Giza within 20 moves.",
    deal: "variant=giza&challenge=rank:1,count:4,moveLimit:20",
  },
  {
    name: "Tomb robber",
    aim: "Score 300 points at King Tut within 40 moves.",
    deal: "variant=king-tut&challenge=score:300,moveLimit:40",
  },
  {
    name: "Short cut",
    aim: "Clear a Relaxed Pyramid within 45 moves.",
    deal: "variant=relaxed-pyramid&challenge=moveLimit:45",
  },
  {
    name: "Hourglass",
    aim: "Win an easy King Tut in three minutes.",
    deal: "variant=king-tut&winnable=easy&timeAllowed=180",
  },
];
