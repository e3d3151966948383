import { setTimeout as sleep } from 'node:timers/promises';
import { notFound } from 'next/navigation';
import { Suspense } from 'react';
import { findProduct } from '../../../../../database.js';
import { Offer, ProductDetails, ProductLinks } from '../../../../components/product.jsx';

/** As two services would, the two queries answer in either order. */
async function slowQuery(id) {
  await sleep(10 + Math.random() * 20);
  return findProduct(id);
}

async function LiveOffer({ id }) {
  return <Offer price={(await slowQuery(id)).price} />;
}

async function Recommendations({ id }) {
  return <ProductLinks shop="suspense" products={(await slowQuery(id)).related} className="related" />;
}

export default async function StreamedProductPage({ params }) {
  const { id } = await params;
  const product = (await findProduct(id)) ?? notFound();
  return (
    <ProductDetails shop="suspense" product={product}>
      <Suspense fallback={<p>Loading the price…</p>}>
        <LiveOffer id={id} />
      </Suspense>
      <Suspense fallback={<p>Loading recommendations…</p>}>
        <Recommendations id={id} />
      </Suspense>
    </ProductDetails>
  );
}
