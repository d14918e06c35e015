// The keywords of the Python clients' constructors. A test holds them to the real ones.

import type { Role } from '../containers/source';

export type PythonClient = 'kafka-python' | 'aiokafka';

const listOf = (...lists: string[]): string[] => lists.join(' ').split(/\s+/);

const OF_ALL = `api_version bootstrap_servers client_id connections_max_idle_ms metadata_max_age_ms
  request_timeout_ms retry_backoff_ms sasl_kerberos_domain_name sasl_kerberos_service_name
  sasl_mechanism sasl_oauth_token_provider sasl_plain_password sasl_plain_username
  security_protocol ssl_context`;
const OF_KAFKA_PYTHON = `allow_auto_create_topics bootstrap_timeout_ms client_dns_lookup kafka_client
  max_in_flight_requests_per_connection metric_reporters metrics_enabled metrics_num_samples
  metrics_sample_window_ms proxy_url receive_buffer_bytes receive_message_max_bytes
  reconnect_backoff_max_ms reconnect_backoff_ms sasl_kerberos_name selector send_buffer_bytes
  socket_options socks5_proxy ssl_cafile ssl_certfile ssl_check_hostname ssl_ciphers
  ssl_crlfile ssl_keyfile ssl_password`;
const OF_AIOKAFKA = `loop`;

export const KEYWORDS: Record<PythonClient, Record<Role, string[]>> = {
  'kafka-python': {
    producer: listOf(
      OF_ALL,
      OF_KAFKA_PYTHON,
      `acks batch_size compression_type delivery_timeout_ms enable_idempotence key_serializer
      linger_ms max_block_ms max_request_size partitioner retries transaction_timeout_ms
      transactional_id value_serializer`,
    ),
    consumer: listOf(
      OF_ALL,
      OF_KAFKA_PYTHON,
      `auto_commit_interval_ms auto_offset_reset check_crcs client_rack consumer_timeout_ms
      default_offset_commit_callback enable_auto_commit enable_incremental_fetch_sessions
      exclude_internal_topics fetch_max_bytes fetch_max_wait_ms fetch_min_bytes group_id
      group_instance_id heartbeat_interval_ms isolation_level key_deserializer
      max_partition_fetch_bytes max_poll_interval_ms max_poll_records metric_group_prefix
      partition_assignment_strategy session_timeout_ms value_deserializer`,
    ),
  },
  aiokafka: {
    producer: listOf(
      OF_ALL,
      OF_AIOKAFKA,
      `acks compression_type enable_idempotence key_serializer linger_ms max_batch_size
      max_request_size partitioner transaction_timeout_ms transactional_id value_serializer`,
    ),
    consumer: listOf(
      OF_ALL,
      OF_AIOKAFKA,
      `auto_commit_interval_ms auto_offset_reset check_crcs client_rack consumer_timeout_ms
      enable_auto_commit exclude_internal_topics fetch_max_bytes fetch_max_wait_ms fetch_min_bytes
      group_id group_instance_id heartbeat_interval_ms isolation_level key_deserializer
      max_partition_fetch_bytes max_poll_interval_ms max_poll_records
      partition_assignment_strategy rebalance_timeout_ms session_timeout_ms value_deserializer`,
    ),
  },
};

/** Those that only earlier releases have. */
export const EARLIER_KEYWORDS: Record<PythonClient, string[]> = {
  'kafka-python': listOf(`api_version_auto_timeout_ms bootstrap_topics_filter buffer_memory legacy_iterator
    sock_chunk_buffer_count sock_chunk_bytes`),
  aiokafka: ['send_backoff_ms'],
};
