import { Document } from "@langchain/core/documents";
import { RecursiveCharacterTextSplitter } from "langchain/text_splitter";
import { MemoryVectorStore } from "langchain/vectorstores/memory";
import { db, type Lease, type Letter, type Tenant } from "./db";
import { embeddings } from "./models";

const store = new MemoryVectorStore(embeddings);
const splitter = new RecursiveCharacterTextSplitter({ chunkSize: 1000, chunkOverlap: 120 });

export async function indexLetter(letter: Letter) {
  const metadata = { kind: "letter", leaseId: letter.leaseId, label: `Letter ${letter.id}` };
  await store.addDocuments(await splitter.createDocuments([letter.body], [metadata]));
}

async function indexLease(lease: Lease) {
  const metadata = { kind: "lease", leaseId: lease.id, label: `Lease ${lease.id}` };
  await store.addDocuments(await splitter.createDocuments([lease.terms], [metadata]));
}

// The find-by-name route searches these cards.
async function indexDirectory(tenants: Tenant[]) {
  const cards = tenants.map(
    (tenant) =>
      new Document({
        pageContent: `${tenant.fullName}, born ${tenant.birthDate}, SSN ${tenant.ssn}, ${tenant.phone}`,
        metadata: { kind: "directory", leaseId: tenant.leaseId, label: tenant.fullName },
      }),
  );
  await store.addDocuments(cards);
}

export async function buildIndex() {
  for (const lease of db.prepare<[], Lease>("SELECT * FROM leases").all()) {
    await indexLease(lease);
  }
  for (const letter of db.prepare<[], Letter>("SELECT * FROM letters").all()) {
    await indexLetter(letter);
  }
  await indexDirectory(db.prepare<[], Tenant>("SELECT * FROM tenants").all());
}

export function retriever(kind: "lease" | "letter" | "directory", leaseId?: number) {
  return store.asRetriever({
    k: 6,
    filter: (doc: Document) =>
      doc.metadata.kind === kind && (leaseId === undefined || doc.metadata.leaseId === leaseId),
  });
}

export function asContext(docs: Document[]): string {
  return docs.map((doc) => `[${doc.metadata.label}]\n${doc.pageContent}`).join("\n\n");
}
