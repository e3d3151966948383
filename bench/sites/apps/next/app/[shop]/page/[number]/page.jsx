import Link from 'next/link';
import { notFound } from 'next/navigation';
import { findListing } from '../../../../../database.js';
import { ProductLinks } from '../../../../components/product.jsx';

export default async function ListingPage({ params }) {
  const { shop, number } = await params;
  const listing = (await findListing(number)) ?? notFound();
  return (
    <>
      <h1>{listing.title}</h1>
      <ProductLinks shop={shop} products={listing.products} className="product" />
      {listing.next && (
        <Link className="next" href={`/${shop}/page/${listing.next}`}>
          Next
        </Link>
      )}
    </>
  );
}
