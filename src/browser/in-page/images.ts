import type { PendingWork } from './pending-work.js';

/**
 * With images off, the browser sends neither `load` nor `error`, and a page that waits for one would never go on. So
 * every image is reported as loaded; an error would make pages swap in placeholders. Gives the call that does so for
 * the images in the document.
 */
export function pretendImagesLoad(work: PendingWork): () => void {
  const reported = new WeakMap<HTMLImageElement, string>();
  const images = HTMLImageElement.prototype;

  function report(image: HTMLImageElement): void {
    const source = image.getAttribute('src') ?? image.getAttribute('srcset');
    if (!source || reported.get(image) === source || work.isRetired) return;
    reported.set(image, source);
    image.dispatchEvent(new Event('load'));
  }

  const assigned: HTMLImageElement[] = [];
  work.wrapAccessor(images, 'src', 'set', (call, _args, image) => {
    if (assigned.push(image) === 1) {
      const release = work.hold({ label: 'an image' });
      void work.natives.nextTask().then(() => {
        assigned.splice(0).forEach(report);
        release();
      });
    }
    return call();
  });
  // Such an image may never be put in the document.
  const marked: HTMLImageElement[] = [];
  work.wrap(images, 'setAttribute', (call, [name], image) => {
    if (name === 'src') marked.push(image);
    return call();
  });
  work.wrap(images, 'decode', () => Promise.resolve());
  for (const size of ['naturalWidth', 'naturalHeight']) Object.defineProperty(images, size, { get: () => 1 });

  return () => {
    marked.splice(0).forEach(report);
    for (const root of [document, ...work.shadowRoots]) root.querySelectorAll('img').forEach(report);
  };
}
