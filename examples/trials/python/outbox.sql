-- Ten payments that a shop has accepted, and has yet to publish.
pragma journal_mode = wal;
create table outbox (id integer primary key, account text, amount integer, sent integer default 0);
insert into outbox (id, account, amount) select value, 'account-' || (value % 3), 100 from generate_series(1, 10);
