import { ApolloClient, gql, HttpLink, InMemoryCache } from '@apollo/client';
import { ApolloProvider, useQuery } from '@apollo/client/react';
import { createRoot } from 'react-dom/client';

const LISTING = gql`
  query Listing($number: ID!) {
    listing(number: $number) { title next products { id name } }
  }
`;

const PRODUCT = gql`
  query Product($id: ID!) {
    product(id: $id) { id name price description related { id name } }
  }
`;

function ProductLinks({ products, className }) {
  return (
    <ul>
      {products.map(({ id, name }) => (
        <li key={id}>
          <a className={className} href={`/product/${id}`}>
            {name}
          </a>
        </li>
      ))}
    </ul>
  );
}

function Listing({ number }) {
  const { data, error } = useQuery(LISTING, { variables: { number } });
  if (!data) return <p>{error?.message ?? 'Loading…'}</p>;
  const { title, products, next } = data.listing;
  return (
    <main>
      <h1>{title}</h1>
      <ProductLinks products={products} className="product" />
      {next && (
        <a className="next" href={`/page/${next}`}>
          Next
        </a>
      )}
    </main>
  );
}

function Product({ id }) {
  const { data, error } = useQuery(PRODUCT, { variables: { id } });
  if (!data) return <p>{error?.message ?? 'Loading…'}</p>;
  const { name, description, price, related } = data.product;
  return (
    <main>
      <h1>{name}</h1>
      <p className="description">{description}</p>
      <p className="price">{price}</p>
      <ProductLinks products={related} className="related" />
    </main>
  );
}

const client = new ApolloClient({ link: new HttpLink({ uri: '/graphql' }), cache: new InMemoryCache() });
const [, section, key] = location.pathname.split('/');

createRoot(document.getElementById('root')).render(
  <ApolloProvider client={client}>
    {section === 'product' ? <Product id={key} /> : <Listing number={key} />}
  </ApolloProvider>,
);
