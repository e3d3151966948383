/** Runs in the report. It is put there as source text, so it may use only the page's globals. */
export function setUpFilter(): void {
  const filter = document.getElementById('filter');
  const status = document.getElementById('matches');
  const search = filter?.querySelector('input');
  const kind = filter?.querySelector('select');
  if (!filter || !status || !search || !kind) return;
  filter.hidden = false;
  filter.addEventListener('input', () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const isFiltered = words.length > 0 || kind.value !== '';
    let total = 0;
    for (const run of document.querySelectorAll<HTMLElement>('.run')) {
      let matches = 0;
      for (const change of run.querySelectorAll('li')) {
        const text = (change.textContent ?? '').toLowerCase();
        change.hidden = !words.every((word) => text.includes(word)) || !['', change.dataset.type].includes(kind.value);
        if (!change.hidden) matches++;
      }
      run.hidden = matches === 0;
      if (run instanceof HTMLDetailsElement) run.open = isFiltered;
      total += matches;
    }
    status.textContent = isFiltered ? `${total} ${total === 1 ? 'change matches' : 'changes match'}.` : '';
  });
}
