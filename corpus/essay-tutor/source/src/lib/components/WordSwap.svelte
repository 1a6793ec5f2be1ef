<script lang="ts">
  import Anthropic from '@anthropic-ai/sdk';
  import { PUBLIC_ANTHROPIC_API_KEY } from '$env/static/public';

  let word = $state('');
  let ideas = $state('');

  function connect() {
    return new Anthropic({ apiKey: PUBLIC_ANTHROPIC_API_KEY, dangerouslyAllowBrowser: true });
  }

  async function suggest(event: SubmitEvent) {
    event.preventDefault();
    ideas = '';
    const claude = connect();

    const stream = claude.messages.stream({
      model: 'claude-haiku-4-5',
      max_tokens: 80,
      system: 'Give five more precise alternatives to the word in the user turn, separated by commas.',
      messages: [{ role: 'user', content: word }]
    });
    await stream.on('text', (text) => (ideas += text)).done();
  }
</script>

<form onsubmit={suggest}>
  <label>Word swap <input bind:value={word} maxlength="30" required /></label>
  <button>Suggest</button>
  <output>{ideas}</output>
</form>
