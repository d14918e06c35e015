drop table if exists bookings;
create table bookings (id bigint not null, account text not null, amount bigint not null);
