<script>
// biome-ignore-all lint/correctness/noUnusedVariables: the linter does not read the markup, which uses them.
const { data } = $props();
</script>

<svelte:head><title>{data.title}</title></svelte:head>

<h1>{data.title}</h1>
<ul>
  {#each data.products as { id, name } (id)}
    <li><a class="product" href="/product/{id}">{name}</a></li>
  {/each}
</ul>
{#if data.next}
  <a class="next" href="/page/{data.next}">Next</a>
{/if}
