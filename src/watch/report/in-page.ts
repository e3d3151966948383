// These run in the report. They are put there as source text, so they may use only their arguments and the page's globals.

/** Each string is a JSON array, in gzip and base64. */
export interface PackedItems {
  /** What each item is found by. */
  index: string;
  /** The items' HTML, in the same order. */
  blocks: string[];
  blockSize: number;
}

/** Text as it is compared, so that `cafe` finds `Café`. */
export function searchForm(text: string): string {
  const plain: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ', '’': "'" };
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{Mn}\p{Cf}]/gu, '')
    .replace(/[ßæœøłđıς’]/g, (letter) => plain[letter] ?? letter)
    .replace(/\s+/g, ' ')
    .trim();
}

export function setUpSearch(formOf: typeof searchForm): void {
  const SHOWN_AT_ONCE = 30;
  const element = <T extends HTMLElement>(query: string): T => document.querySelector(query) as T;
  const [search, kind] = [element<HTMLInputElement>('#filter input'), element<HTMLSelectElement>('#filter select')];
  const [list, more] = [element('#found ul'), element('#found button')];
  let packed: PackedItems | undefined;
  const unpacked = new Map<string, Promise<string[]>>();
  const unpack = (text: string): Promise<string[]> => {
    if (!unpacked.has(text)) {
      const binary = atob(text);
      const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
      const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
      unpacked.set(text, new Response(stream).json());
    }
    return unpacked.get(text) as Promise<string[]>;
  };

  /** Best first: the very name, then whole words, then part of a name, then the rest. */
  const matchesIn = (index: string[], phrase: string): number[] => {
    const words = phrase.split(' ');
    const ranks: number[][] = [[], [], [], []];
    for (const [at, entry] of index.entries()) {
      const start = entry.indexOf('\n') + 1;
      if (!entry.startsWith(kind.value) || !words.every((word) => entry.includes(word, start))) continue;
      const name = entry.slice(start, entry.indexOf('\n', start));
      const isWhole = ` ${entry.slice(start).replace('\n', ' ')} `.includes(` ${phrase} `);
      const tests = [name === phrase, isWhole, name.includes(phrase), true];
      ranks[phrase ? tests.indexOf(true) : 0]?.push(at);
    }
    return ranks.flat();
  };

  let latest = 0;
  const show = async (most: number): Promise<void> => {
    const turn = ++latest;
    const phrase = formOf(search.value);
    const isFiltered = phrase !== '' || kind.value !== '';
    // Back returns to this entry of the history, and so to the same filter.
    history.replaceState({ words: search.value, kind: kind.value, most }, '');
    let matches: number[] = [];
    let entries: (string | undefined)[] = [];
    if (isFiltered) {
      packed ??= JSON.parse(element('#items').textContent ?? '') as PackedItems;
      const { index, blocks, blockSize } = packed;
      matches = matchesIn(await unpack(index), phrase);
      const entryAt = async (at: number) => (await unpack(blocks[Math.floor(at / blockSize)] ?? ''))[at % blockSize];
      entries = await Promise.all(matches.slice(0, most).map(entryAt));
    }
    if (turn !== latest) return;
    list.innerHTML = entries.join('');
    list.hidden = entries.length === 0;
    more.hidden = entries.length === matches.length;
    element('#found').hidden = !isFiltered;
    element('#overview').hidden = isFiltered;
    const count = `${matches.length.toLocaleString('en')} ${matches.length === 1 ? 'item matches' : 'items match'}.`;
    const shown = more.hidden ? '' : ` The first ${entries.length} are shown.`;
    element('#matches').textContent = isFiltered ? count + shown : '';
  };

  element('#filter').hidden = false;
  element('#filter').addEventListener('input', () => show(SHOWN_AT_ONCE));
  more.addEventListener('click', () => show(list.children.length * 2));
  if (!history.state) return;
  search.value = history.state.words;
  kind.value = history.state.kind;
  void show(history.state.most);
}
