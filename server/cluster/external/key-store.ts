import jks from 'jks-js';
import forge from 'node-forge';

const { asn1, pem, pkcs12, pki } = forge;

const JKS_MAGIC = 0xfeedfeed;

function jksToPem(store: Buffer, password: string, keyPassword: string | undefined): string[] {
  return Object.values(jks.toPem(store, password, keyPassword))
    .sort((a, b) => Number(!a.key) - Number(!b.key))
    .flatMap(({ cert, key, ca }) => [cert ?? [], key ?? [], ca ?? []].flat());
}

/** forge reads RSA into objects of its own, and leaves any other key or certificate as it was. */
function bagToPem({ type, key, cert, asn1: unread }: forge.pkcs12.Bag): string {
  if (key) return pki.privateKeyToPem(key);
  if (cert) return pki.certificateToPem(cert);
  const label = type === pki.oids.certBag ? 'CERTIFICATE' : 'PRIVATE KEY';
  return pem.encode({ type: label, body: asn1.toDer(unread).getBytes() });
}

/** jks-js reads PKCS12 too, but only entries with an alias, and OpenSSL gives them none. */
function pkcs12ToPem(store: Buffer, password: string): string[] {
  return pkcs12
    .pkcs12FromAsn1(asn1.fromDer(store.toString('latin1')), password)
    .safeContents.flatMap(({ safeBags }) => safeBags)
    .sort((a, b) => Number(!a.attributes.localKeyId) - Number(!b.attributes.localKeyId))
    .map(bagToPem);
}

/** A JKS or PKCS12 store as PEM. It often holds the CA too, so the client's own certificate is put first. */
export function storeToPem(store: Buffer, password: string, keyPassword: string | undefined): string {
  const isJks = store.readUInt32BE() === JKS_MAGIC;
  return (isJks ? jksToPem(store, password, keyPassword) : pkcs12ToPem(store, password)).join('\n');
}
