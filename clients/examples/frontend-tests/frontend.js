// A frontend in miniature: two things that it tells a player.
import { KingTutError, Loss, Status } from "kingtut-client";

export function headline({ status, loss, score }) {
  if (status === Status.WON) return `You won with ${score} points!`;
  if (status === Status.STUCK) return "No moves left.";
  if (status === Status.LOST) return loss === Loss.TIME_UP ? "Time is up." : "You lost.";
  return "Your move.";
}

export async function hintText(client, state) {
  try {
    const { move } = await client.hint(state);
    return move ? `Try to ${move.kind.case}.` : "This game cannot be won.";
  } catch (error) {
    if (error instanceof KingTutError && error.retryable) return "Ask again in a moment.";
    throw error;
  }
}
