<script lang="ts">
  import { dueLabel, truncate } from '$lib/known-safe';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<h1>{data.school.name}: {data.school.term}</h1>

<ul>
  {#each data.essays as essay (essay.id)}
    <li><a href="/essays/{essay.id}">{truncate(essay.question, 70)}</a> {dueLabel(essay.due_at)}</li>
  {/each}
  {#each data.classes as group (group.id)}
    <li><a href="/classes/{group.id}">{group.name}</a></li>
  {/each}
</ul>
