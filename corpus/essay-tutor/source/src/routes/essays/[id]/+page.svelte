<script lang="ts">
  import TutorPanel from '$lib/components/TutorPanel.svelte';
  import WordSwap from '$lib/components/WordSwap.svelte';
  import { countWords, plural, readingMinutes } from '$lib/known-safe';
  import type { PageProps } from './$types';

  let { data, form }: PageProps = $props();
  let body = $derived(data.essay.body);
</script>

<h1>{data.essay.question}</h1>
{#if data.essay.mark !== null}<p>Marked: {data.essay.mark} out of 30</p>{/if}
{#if form?.notice}<p role="status">{form.notice}</p>{/if}

<form method="POST" action="?/save">
  <textarea name="body" rows="24" bind:value={body} aria-label="Your essay"></textarea>
  <p>{plural(countWords(body), 'word')}, {plural(readingMinutes(body), 'minute')} to read</p>
  <label>What I want to get better at <input name="goals" value={data.goals} /></label>
  <button>Save</button>
</form>
<form method="POST" action="?/handIn"><button>Hand in the saved draft</button></form>

<WordSwap />
<TutorPanel essayId={data.essay.id} />
