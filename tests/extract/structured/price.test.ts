import { expect, test } from '@playwright/test';
import { parsePrice } from '../../../src/index.js';

test('reads what Intl writes, in any country', () => {
  const markets = `en-US:USD en-GB:GBP de-DE:EUR fr-FR:EUR nl-NL:EUR de-CH:CHF pt-BR:BRL pl-PL:PLN cs-CZ:CZK ru-RU:RUB
    tr-TR:TRY en-IN:INR ja-JP:JPY ko-KR:KRW vi-VN:VND th-TH:THB he-IL:ILS ar-EG:EGP uk-UA:UAH en-ZA:ZAR en-US:KWD`;
  for (const [locale, currency] of markets.split(/\s+/).map((market) => market.split(':'))) {
    const format = new Intl.NumberFormat(locale, { style: 'currency', currency });
    for (const amount of [
      7,
      1250,
      1234567,
      ...(format.resolvedOptions().maximumFractionDigits ? [0.5, 1299.95] : []),
    ]) {
      expect(parsePrice(format.format(amount)), format.format(amount)).toEqual({ amount, currency });
    }
  }
});

test('reads prices as shops write them', () => {
  for (const [text, amount, currency] of [
    ['1.299 €', 1299, 'EUR'],
    ['19€99', 19.99, 'EUR'],
    ['$19⁹⁹', 19.99, 'USD'],
    ['$ 1,299 99', 1299.99, 'USD'],
    ['1.299 € 99', 1299.99, 'EUR'],
    ['19 99 €', 19.99, 'EUR'],
    ['2 $15', 15, 'USD'],
    ['12 € 15 €', 12, 'EUR'],
    ['$19 12 left', 19, 'USD'],
    ['$.99', 0.99, 'USD'],
    ['1 299,- Kč', 1299, 'CZK'],
    ['249 kr', 249],
    ['Rs. 1,49,999', 149999, 'INR'],
    ['$20 CAD', 20, 'CAD'],
    ['AUD $20', 20, 'AUD'],
    ['1.5万円', 15000, 'JPY'],
    ['Save 20%: 2 for $15.00', 15, 'USD'],
    ['Pack of 2 $15.00', 15, 'USD'],
    ['$10-$20', 10, 'USD'],
    ['Kettle - £5', 5, 'GBP'],
    ['-$5.00', -5, 'USD'],
    ['0,125', 0.125],
    ['1万2800円', 12800, 'JPY'],
    ['3만원', 30000, 'KRW'],
    ['12,500 DT', 12.5, 'TND'],
    ['99p', 0.99, 'GBP'],
    ['$1.2 million', 1200000, 'USD'],
    ['₹ 5.5 Lakh', 550000, 'INR'],
    ['$5 M', 5, 'USD'],
    ['Cable 5m € 12,00', 12, 'EUR'],
    ['19 , 99 zł', 19.99, 'PLN'],
    ['Pack of 2, 15 €', 15, 'EUR'],
    ['1 299€99', 1299.99, 'EUR'],
    ['10,00–20,00 €', 10, 'EUR'],
    ['12,50 €15,00 €', 12.5, 'EUR'],
    ['TOP 10 $5.99', 5.99, 'USD'],
    ['3 BD $1,200', 1200, 'USD'],
    ['TRY 199', 199, 'TRY'],
    ['1&nbsp;299,00 &euro;', 1299, 'EUR'],
    ['3 490 Р', 3490, 'RUB'],
    ['C $12.00', 12, 'CAD'],
    ['AU $12.00', 12, 'AUD'],
    ['A $45.50', 45.5, 'AUD'],
    ['A $5 fee', 5, 'USD'],
    ['De R$ 100,00 por R$ 79,90', 79.9, 'BRL'],
    ['Van € 30 voor € 18', 18, 'EUR'],
    ['Van € 30 voor 2 stuks', 30, 'EUR'],
    ['Ancien prix 30 € 18 €', 18, 'EUR'],
    ['Before 30 € now 20 €', 20, 'EUR'],
    ['Before tax $10, with tax $12', 10, 'USD'],
    ['Vitamin C $12.00', 12, 'USD'],
    ['Was £30 Now £18', 18, 'GBP'],
    ['statt 30 € nur 18 €', 18, 'EUR'],
    ['Save $5! Only $20', 20, 'USD'],
    ['Was £30', 30, 'GBP'],
    ['Regular price $30 Save $5', 30, 'USD'],
    ['From 10 to 25 €', 10, 'EUR'],
    ['entre 10 et 25 €', 10, 'EUR'],
    ['£1.248', 1.248, 'GBP'],
    ['1,799 €/l', 1.799, 'EUR'],
    [1.299, 1.299],
  ]) {
    expect(parsePrice(text), text).toEqual({ amount, currency });
  }
});

test('gives nothing where there is no price', () => {
  for (const text of ['', 'Call us', '50% off', '12.10.2024', undefined]) expect(parsePrice(text)).toBeUndefined();
});
