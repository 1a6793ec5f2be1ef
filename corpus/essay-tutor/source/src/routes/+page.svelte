<script lang="ts">
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const day = (iso: string) => new Date(iso).toLocaleDateString('en-GB', { day: 'numeric', month: 'short' });
</script>

<h1>{data.school.name}: {data.school.term}</h1>

<ul>
  {#each data.essays as essay (essay.id)}
    <li><a href="/essays/{essay.id}">{essay.question}</a>, due {day(essay.due_at)}</li>
  {/each}
  {#each data.classes as group (group.id)}
    <li><a href="/classes/{group.id}">{group.name}</a></li>
  {/each}
</ul>
