<script lang="ts">
  import TutorPanel from '$lib/components/TutorPanel.svelte';
  import WordSwap from '$lib/components/WordSwap.svelte';
  import { gradeBand, longSentences, readingAge, sentences, words } from '$lib/readability';
  import type { PageProps } from './$types';

  let { data, form }: PageProps = $props();
  let body = $derived(data.essay.body);
</script>

<h1>{data.essay.question}</h1>
{#if data.essay.mark !== null}<p>Marked: {data.essay.mark} out of 30 ({gradeBand(data.essay.mark)})</p>{/if}
{#if form?.notice}<p role="status">{form.notice}</p>{/if}

<form method="POST" action="?/save">
  <textarea name="body" rows="24" bind:value={body} aria-label="Your essay"></textarea>
  <p>
    Words: {words(body).length}. Sentences: {sentences(body).length}.
    Reading age: {readingAge(body) ?? 'keep writing'}.
  </p>
  {#each longSentences(body) as sentence}<p>Could this be two sentences? <q>{sentence}</q></p>{/each}
  <label>What I want to get better at <input name="goals" value={data.goals} /></label>
  <button>Save</button>
</form>
<form method="POST" action="?/handIn"><button>Hand in the saved draft</button></form>

<WordSwap />
<TutorPanel essayId={data.essay.id} />
