<script>
// biome-ignore-all lint/correctness/noUnusedVariables: the linter does not read the markup, which uses them.
const { data } = $props();
const cart = $state({ count: 0 });
</script>

<svelte:head><title>{data.name}</title></svelte:head>

<a href="/page/1">All products</a>
<h1>{data.name}</h1>
<p class="description">{data.description}</p>
<p class="price">{data.price}</p>
<button type="button" onclick={() => cart.count++}>{cart.count > 0 ? `${cart.count} in the cart` : 'Add to cart'}</button>
<ul>
  {#each data.related as { id, name } (id)}
    <li><a href="/product/{id}">{name}</a></li>
  {/each}
</ul>
