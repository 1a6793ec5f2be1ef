<script lang="ts">
  import { marked } from 'marked';
  import { gradeBand } from '$lib/readability';
  import type { PageProps } from './$types';

  let { data, form }: PageProps = $props();

  const jobs = ['report', 'postcard', 'pairs', 'outlook', 'themes', 'starter', 'worksheet', 'markbook'];
  const nameOf = (id: number) => data.pupils.find((pupil) => pupil.id === id)?.name ?? 'Former pupil';
</script>

<h1>{data.name}</h1>
<small>{data.billing}</small>

<form method="POST">
  <select name="pupil" aria-label="Pupil">
    {#each data.pupils as pupil (pupil.id)}<option value={pupil.id}>{pupil.name}</option>{/each}
  </select>
  <input name="text" aria-label="Topic or question" />
  {#each jobs as job (job)}<button name="job" value={job}>{job}</button>{/each}
</form>

{#if form?.result}
  <pre>{form.result}</pre>
{/if}

<h2>Marked essays</h2>
{#each data.essays as essay (essay.id)}
  <details>
    <summary>{nameOf(essay.pupil_id)}: {essay.mark} out of 30 ({gradeBand(essay.mark ?? 0)})</summary>
    <blockquote>{essay.body}</blockquote>
    {@html marked.parse(essay.feedback ?? '', { async: false })}
  </details>
{/each}
