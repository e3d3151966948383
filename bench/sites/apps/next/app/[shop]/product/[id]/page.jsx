import { notFound } from 'next/navigation';
import { findProduct } from '../../../../../database.js';
import { Offer, ProductDetails, ProductLinks } from '../../../../components/product.jsx';

export async function generateMetadata({ params }) {
  return { title: (await findProduct((await params).id))?.name };
}

export default async function ProductPage({ params }) {
  const { shop, id } = await params;
  const product = (await findProduct(id)) ?? notFound();
  return (
    <ProductDetails shop={shop} product={product}>
      <Offer price={product.price} />
      <ProductLinks shop={shop} products={product.related} className="related" />
    </ProductDetails>
  );
}
