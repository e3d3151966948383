import { error } from '@sveltejs/kit';
import { findProduct } from '../../../../../database.js';

export async function load({ params }) {
  return (await findProduct(params.id)) ?? error(404);
}
