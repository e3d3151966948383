const OUT_OF_STOCK = new RegExp(
  [
    '(?<!(?:almost|nearly|not) )(?:out[ -]of[ -]stock|sold[ -]out)',
    '(?:currently|temporarily) unavailable|^(?:(?:this )?(?:item|product) (?:is )?)?unavailable\\W*$',
    "(?:not|n['’]t|no longer|none) (?:currently |yet |left )?(?:in stock|available\\W*$)",
    '(?<![\\d.,])0 (?:\\p{L}+ ){0,2}(?:in stock|left|available)|(?:stock|available): ?0(?![\\d.,])',
    '(?<!(?:fast|bald) )ausverkauft|nicht (?:mehr )?(?:auf )?(?:lager|vorrätig|lieferbar|verfügbar)',
    'rupture de stock|(?<!(?:presque|bientôt) )épuisé|indisponible|plus en stock|(?<!casi )agotado|sin stock|no disponible|esaurito|non disponibile',
    '(?<!bijna )uitverkocht|niet (?:meer )?op voorraad|esgotado|нет в наличии',
  ].join('|'),
  'iu',
);
const IN_STOCK = /\bin stock\b|auf lager|vorrätig|\ben stock\b|op voorraad|em estoque|в наличии/iu;
/** An offer to write when it is back, or a filter, says nothing of how things stand. */
const CONDITION = /\b(?:when|once|if|back in stock|notify|similar|hide)\b/i;

/** What a short label says of a product's stock, as a schema.org name. */
export function stockIn(label = ''): 'InStock' | 'OutOfStock' | undefined {
  if (OUT_OF_STOCK.test(label)) return 'OutOfStock';
  return IN_STOCK.test(label) && !CONDITION.test(label) ? 'InStock' : undefined;
}
