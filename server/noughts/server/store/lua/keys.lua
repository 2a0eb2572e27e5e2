-- Every key and channel. ARGV[1] is the realm's prefix, such as "{noughts}:", whose hash tag
-- keeps all of them in one cluster slot. docs/storage.md says what each holds.

local prefix = ARGV[1]

local function family(name)
  local start = prefix .. name .. ':'
  return function(id) return start .. id end
end

local key = {
  realm = KEYS[1],
  nodes = prefix .. 'nodes',
  dead = prefix .. 'dead',
  due = prefix .. 'due',
  recheck = prefix .. 'recheck',
  live = prefix .. 'live',
  seekers = prefix .. 'seekers',
  exhibitions = prefix .. 'exhibitions',
  aside = prefix .. 'aside',
  served = prefix .. 'served',
  bots = prefix .. 'bots',

  orders = prefix .. 'orders',
  order = family('order'),
  orders_about = family('orders'),
  actions = prefix .. 'actions',
  announcement = prefix .. 'announcement',
  quota = family('quota'),

  game = family('game'),
  live_in = family('live'),
  invite = family('invite'),
  watchers = family('watchers'),
  turns = family('turns'),
  memory = family('memory'),
  analysis = family('analysis'),
  analysing = family('analysing'),

  player = family('player'),
  token = family('token'),
  transfer = family('transfer'),
  name = family('name'),
  guesses = family('guesses'),
  online = family('online'),
  silent = family('silent'),
  seated = family('seated'),
  offers = family('offers'),
  missed = family('missed'),
  phrases = family('phrases'),
  history = family('history'),
  private = family('private'),
  aborted = family('aborted'),
  ranks = family('ranks'),
  challenges = family('challenges'),

  steps = prefix .. 'steps',
  open_tournaments = prefix .. 'open-tournaments',
  finished_tournaments = prefix .. 'finished-tournaments',
  tournament = family('tournament'),
  log = family('log'),
  stopped = family('stopped'),
  addresses = family('addresses'),
  tournament_invite = family('tournament-invite'),
  tournaments_of = family('tournaments'),
  organised = family('organised'),
  entered = family('entered'),

  ticket = family('ticket'),
  pool = family('pool'),

  backup = family('backup'),
  backup_queue = family('backup:queue'),
  backup_copy = family('backup:copy'),
  backup_members = family('backup:members'),

  inbox = family('inbox'),
  bell = family('bell'),
  hosted = family('hosted'),
  watched = family('watched'),
}
