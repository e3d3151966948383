import { remembering } from '../../util/lazy.js';

/** By purpose, the words that authors name elements with. A plural counts too. */
const NAME_HINTS = {
  furniture: 'sidebar footer navbar breadcrumb cookie consent gdpr navheader navfooter offcanvas megamenu topbar',
  navigation:
    'nav navigation menu subnav submenu dropdown skip search login toolbar pagination pager prev previous next',
  overlay: 'modal popup dialog drawer overlay tooltip popover toast lightbox',
  header: 'header masthead head top',
  hero: 'hero banner intro lead subtitle standfirst',
  side: 'aside side widget rail sticky secondary',
  related: 'related recommended recommendation similar popular trending recent latest more upsell also suggested',
  promotion: 'ad advert advertisement sponsor sponsored promo cta newsletter subscribe subscription signup optin',
  social: 'share sharing social follow like reaction vote',
  byline: 'author bio byline meta date time tag category published',
  member: 'user username avatar profile signature member stat badge',
  comment: 'comment respond reply replie discussion',
  review: 'review rating testimonial star',
  post: 'message thread topic answer question forum cooked postbody',
  article: 'article entry post story blog',
  body: 'content body text prose markdown rich richtext wysiwyg rte editor',
  main: 'main primary doc documentation',
  description: 'description desc detail spec specification feature overview summary',
  product: 'product price collection',
  card: 'card item tile teaser excerpt listing result',
  slider: 'slider carousel swiper slide slick gallery',
  faq: 'faq accordion tab collapse toggle',
  form: 'form field input filter facet sort option cart contact',
  button: 'btn button action control',
  contents: 'toc tableofcontent index',
  caption: 'caption credit figure image',
  legal: 'disclaimer disclosure copyright legal notice bottom',
  note: 'note admonition callout warning tip alert footnote reference',
  unseen: 'hidden hide sr screenreader visually mobile print noprint',
};

/** By purpose, how short texts and headings begin. Other languages rely on the remaining features. */
const PHRASE_HINTS = {
  elsewhere:
    /^(?:related|you (?:may|might)|more (?:from|in|on|like|stories|articles|posts)|recommended|similar|popular|trending|latest|recent|read (?:next|also)|also|further|explore|customers (?:also|who)|keep reading|next|previous|categories|tags|archives)\b/i,
  response:
    /^(?:\d+ )?(?:comments?|responses?|replies|thoughts on|leave a|(?:customer )?reviews?|what (?:our|people|customers))\b/i,
  appeal:
    /^(?:subscribe|sign (?:up|in)|log ?in|join|follow|share|get (?:started|in touch|the|a|your)|contact|ready to|book a|request|try|newsletter|stay|download)\b/i,
  control:
    /^(?:(?:read|learn|see|show|view|load) (?:more|all|less)|reply|quote|edit|report|add to|shop|buy|back to|skip to|click|close|advertisement|was this)\b/i,
  credit:
    /^(?:by|about the author|written by|posted|published|(?:last )?updated|last (?:edited|modified)|photo|image|source|joined)\b/i,
  contents: /^(?:table of contents|contents|on this page|in this (?:article|guide)|jump to)\b/i,
  closing: /^(?:faqs?|frequently|conclusion|final|summary|key takeaways|description|specifications?|features)\b/i,
  legal:
    /©|\b(?:cookies|privacy policy|rights reserved|terms of|affiliate|commission|javascript|your browser|your email)\b/i,
};

export type NameHint = keyof typeof NAME_HINTS;
export const NAME_HINT_LIST = Object.keys(NAME_HINTS) as NameHint[];
export const PHRASE_PATTERNS = Object.values(PHRASE_HINTS);

const HINT_BY_WORD = new Map(
  NAME_HINT_LIST.flatMap((hint) => NAME_HINTS[hint].split(' ').map((word) => [word, hint] as const)),
);

/** The purposes that an element's name words suggest. */
export const hintsOf = remembering((words): NameHint[] =>
  words.split(' ').flatMap((word) => HINT_BY_WORD.get(word) ?? HINT_BY_WORD.get(word.replace(/s$/, '')) ?? []),
);
