function names(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Elements with no content and no end tag. */
export const VOID_ELEMENTS = names(
  'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr',
);

/** Elements whose content is not markup, and so is not escaped. */
export const RAW_TEXT_ELEMENTS = names('script style xmp iframe noembed noframes noscript plaintext');

/** Elements whose content a reader does not see as text. */
export const UNREAD_ELEMENTS = names('script style noscript template iframe noembed noframes');

/** Elements that part the words on either side of them. */
export const BREAKING_ELEMENTS = names(`
  address article aside blockquote body br caption center dd details dialog div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol option p pre section summary table
  td th title tr ul`);
