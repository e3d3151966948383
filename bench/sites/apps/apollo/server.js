import { fileURLToPath } from 'node:url';
import { ApolloServer } from '@apollo/server';
import { ApolloServerPluginUsageReportingDisabled } from '@apollo/server/plugin/disabled';
import { expressMiddleware } from '@as-integrations/express5';
import express from 'express';
import { findListing, findProduct } from '../database.js';

const apollo = new ApolloServer({
  typeDefs: `
    type Summary { id: ID!, name: String! }
    type Product { id: ID!, name: String!, price: String!, description: String!, related: [Summary!]! }
    type Listing { title: String!, products: [Summary!]!, next: Int }
    type Query { listing(number: ID!): Listing, product(id: ID!): Product }
  `,
  resolvers: {
    Query: {
      listing: (_parent, { number }) => findListing(number),
      product: (_parent, { id }) => findProduct(id),
    },
  },
  plugins: [ApolloServerPluginUsageReportingDisabled()],
});
await apollo.start();

const root = fileURLToPath(new URL('build', import.meta.url));
express()
  .use('/graphql', express.json(), expressMiddleware(apollo))
  .use(express.static(root))
  .get(['/page/:number', '/product/:id'], (_request, response) => response.sendFile('index.html', { root }))
  .listen(process.env.PORT, process.env.HOST);
