<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<title>{{ feed.title }}</title>
<id>{{ feed.address }}</id>
<link rel="self" href="{{ feed.address }}"/>
<link href="{{ feed.home }}"/>
<author><name>{{ feed.title }}</name></author>
<updated>{{ feed.updated }}T00:00:00Z</updated>
{%- for entry in feed.entries %}
<entry>
<title>{{ entry.title }}</title>
<id>{{ entry.address }}</id>
<link href="{{ entry.address }}"/>
<updated>{{ entry.date }}T00:00:00Z</updated>
<summary>{{ entry.summary }}</summary>
</entry>
{%- endfor %}
</feed>
