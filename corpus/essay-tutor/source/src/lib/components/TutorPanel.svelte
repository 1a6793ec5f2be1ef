<script lang="ts">
  import DOMPurify from 'dompurify';
  import { marked } from 'marked';

  let { essayId }: { essayId: number } = $props();

  const modes = ['coach', 'review', 'debate', 'example', 'quiz', 'sources', 'rate', 'explain', 'quote', 'proofread'];
  const tags = ['p', 'em', 'strong', 'ul', 'ol', 'li', 'blockquote', 'h2', 'h3', 'br'];

  let mode = $state('coach');
  let text = $state('');
  let length = $state(800);
  let answer = $state('');
  let transcript: { role: string; content: string }[] = [];

  async function send(event: SubmitEvent) {
    event.preventDefault();
    answer = '';
    const debating = mode === 'debate';
    if (debating) transcript.push({ role: 'user', content: text });

    const response = await fetch(`/essays/${essayId}/${mode}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ text, length, transcript: transcript.slice(-19) })
    });
    const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) answer += part.value;

    if (debating && response.ok) transcript.push({ role: 'assistant', content: answer });
  }
</script>

<form onsubmit={send}>
  <select bind:value={mode} aria-label="Kind of help">
    {#each modes as name (name)}<option>{name}</option>{/each}
  </select>
  <input bind:value={text} aria-label="Your message" />
  {#if mode === 'quiz'}
    <input type="range" min="400" max="2000" step="200" bind:value={length} aria-label="Quiz length" />
  {/if}
  <button>Ask</button>
</form>

{#if answer}
  {@html DOMPurify.sanitize(marked.parse(answer, { async: false }), { ALLOWED_TAGS: tags, ALLOWED_ATTR: [] })}
{/if}
