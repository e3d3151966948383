'use client';

import { useState } from 'react';

// Gives each release other code, and so other names for its chunks.
globalThis.release = process.env.NEXT_PUBLIC_RELEASE;

export function AddToCart() {
  const [count, setCount] = useState(0);
  return (
    <button type="button" onClick={() => setCount(count + 1)}>
      {count > 0 ? `${count} in the cart` : 'Add to cart'}
    </button>
  );
}
