// What the JavaScript shops have for a database: a folder with a JSON file for each listing and product.
import { readFile } from 'node:fs/promises';

async function find(table, key) {
  if (!/^\d+$/.test(key)) return null;
  try {
    return JSON.parse(await readFile(`${process.env.SHOP_FOLDER}/${table}/${key}.json`, 'utf8'));
  } catch (error) {
    if (error.code === 'ENOENT') return null;
    throw error;
  }
}

export const findListing = (number) => find('listings', number);
export const findProduct = (id) => find('products', id);
