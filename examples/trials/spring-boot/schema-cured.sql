drop table if exists bookings;
create table bookings (id bigint primary key, account text not null, amount bigint not null);
