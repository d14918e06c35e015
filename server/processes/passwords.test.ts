import { expect, test } from 'vitest';
import { withoutPasswords, wordsWithoutPasswords } from './passwords';

test.each([
  ['psql postgresql://bank:s3@cret@127.0.0.1/db -Atc x', 'psql postgresql://bank:••••••@127.0.0.1/db -Atc x'],
  ['PGPASSWORD=s3cret psql', 'PGPASSWORD=•••••• psql'],
  ["MYSQL_PWD='s3 cret' mysql", 'MYSQL_PWD=•••••• mysql'],
  ['jdbc:postgresql://db/x?password=s3cret&ssl=true', 'jdbc:postgresql://db/x?password=••••••&ssl=true'],
  ['tool --api-key s3cret list', 'tool --api-key •••••• list'],
  ['{"token":"s3cret","id":1}', '{"token":••••••,"id":1}'],
])('the password in %s is hidden', (text, shown) => expect(withoutPasswords(text)).toBe(shown));

test.each([
  'PGPASSWORD="$DB_PASSWORD" psql --no-password ledger',
  'psql postgresql://bank:$DB_PASSWORD@127.0.0.1:5432/db',
  'worker --token-file secrets/token http://127.0.0.1:8080/a@b',
])('%s has none, and can be repeated as it is', (text) => expect(withoutPasswords(text)).toBe(text));

test('a password that is a word of its own is hidden whole', () => {
  const words = ['app', '--password', 's3 cret', '-Ddb.password=a b;c', '--port', '1'];
  expect(wordsWithoutPasswords(words).join(' ')).toBe('app --password •••••• -Ddb.password=•••••• --port 1');
});
