import { error } from '@sveltejs/kit';
import { findListing } from '../../../../../database.js';

export async function load({ params }) {
  return (await findListing(params.number)) ?? error(404);
}
