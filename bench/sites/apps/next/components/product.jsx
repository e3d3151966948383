import Link from 'next/link';
import { AddToCart } from './add-to-cart.jsx';

export function ProductDetails({ shop, product, children }) {
  return (
    <article>
      <Link href={`/${shop}/page/1`}>All products</Link>
      <h1>{product.name}</h1>
      <p className="description">{product.description}</p>
      {children}
    </article>
  );
}

export function Offer({ price }) {
  return (
    <section>
      <p className="price">{price}</p>
      <AddToCart />
    </section>
  );
}

export function ProductLinks({ shop, products, className }) {
  return (
    <ul>
      {products.map(({ id, name }) => (
        <li key={id}>
          <Link className={className} href={`/${shop}/product/${id}`}>
            {name}
          </Link>
        </li>
      ))}
    </ul>
  );
}
