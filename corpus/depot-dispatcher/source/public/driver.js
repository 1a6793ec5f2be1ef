import { readTrackingNumber } from './barcode-photo.js';

// The portal opens this page with the shift token after the #.
const token = location.hash.slice(1);
history.replaceState(null, '', location.pathname);

const $ = (id) => document.getElementById(id);

async function api(method, path, body) {
  const response = await fetch(`/api/driver/${path}`, {
    method,
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`Request failed with ${response.status}`);
  return response.status === 204 ? null : response.json();
}

async function showAnswer(path, body) {
  const reply = await api('POST', path, body);
  $('answer').textContent = reply.text;
}

function stopItem(stop) {
  const item = document.createElement('li');
  const missed = document.createElement('button');
  missed.textContent = 'Nobody in';
  missed.onclick = () => showAnswer('missed', { tracking: stop.tracking });
  item.append(`${stop.slot} ${stop.street} (${stop.tracking}) `, missed);
  return item;
}

$('brief').onclick = async () => {
  const briefing = await api('POST', 'briefing');
  $('checklist').textContent = briefing.checklist;
  $('roads').innerHTML = briefing.roads;
};

$('ask').onclick = () => showAnswer('ask', { text: $('words').value });
$('translate').onclick = () => showAnswer('translate', { text: $('words').value });
$('style').onclick = () => api('PUT', 'style', { text: $('words').value });

$('photo').onchange = async () => {
  const [file] = $('photo').files;
  if (file) $('words').value = await readTrackingNumber(file);
};

const shift = await api('GET', 'shift');
$('heading').textContent = `${shift.settings.name}, round ${shift.round}: about ${shift.estimate}`;
$('stops').replaceChildren(...shift.stops.map(stopItem));
