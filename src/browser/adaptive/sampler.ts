const PAGES_TO_EARN_TRUST = 3;
const FIRST_GAP = 10;
const WIDEST_GAP = 100;

/** Says which pages of a kind are compared with the slow way: the first few, then a sample that thins out. */
export class Sampler {
  #agreements = 0;
  #gap = FIRST_GAP;
  #untilNextSample = FIRST_GAP;
  #trustedPages = 0;

  /** How many pages have taken the short cut unchecked. */
  get trustedPages(): number {
    return this.#trustedPages;
  }

  noteAgreement(): void {
    this.#agreements++;
  }

  /** Whether the next page may take the short cut unchecked. */
  trustsNext(): boolean {
    if (this.#agreements < PAGES_TO_EARN_TRUST) return false;
    if (this.#untilNextSample-- > 0) {
      this.#trustedPages++;
      return true;
    }
    this.#gap = Math.min(this.#gap * 2, WIDEST_GAP);
    this.#untilNextSample = this.#gap;
    return false;
  }
}
