/** One letter away from a shorter name, such as "deck", lie too many other words. */
const SHORTEST_NAME_FOR_TYPOS = 5;

/** The name that `key` differs from only by case, separators, one typo or a closing "Ms". */
export function meantName(key: string, names: string[]): string | undefined {
  return names.find((name) => {
    const [written, meant] = [folded(key.replace(/Ms$/, "")), folded(name)];
    return meant.length < SHORTEST_NAME_FOR_TYPOS ? written === meant : withinTypo(written, meant);
  });
}

function folded(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, "");
}

/** A typo is a letter that is wrong, added or left out, or two letters that changed places. */
function withinTypo(written: string, meant: string): boolean {
  let shared = 0;
  while (shared < meant.length && written[shared] === meant[shared]) shared++;
  const [a, b] = [written.slice(shared), meant.slice(shared)];
  const swapped = a.charAt(1) + a.charAt(0) + a.slice(2);
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || swapped === b;
}
