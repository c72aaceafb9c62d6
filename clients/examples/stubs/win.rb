# Deals a game, reads a refusal, and plays the solver's moves to a win. Usage: win.rb HOST:PORT
require "google/rpc/error_details_pb"
require "google/protobuf/well_known_types"
require "kingtut/v1/game_service_services_pb"
require "kingtut/v1/solver_service_services_pb"
include Kingtut::V1

games = GameService::Stub.new(ARGV[0], :this_channel_is_insecure)
solver = SolverService::Stub.new(ARGV[0], :this_channel_is_insecure)
game = games.new_game(NewGameRequest.new(number: "2", assistance: :ASSISTANCE_FULL)).game

begin
  games.apply_moves(ApplyMovesRequest.new(state: game.state, moves: [{remove: {slots: [2]}}]))
rescue GRPC::BadStatus => error
  info = error.to_rpc_status.details.first.unpack(Google::Rpc::ErrorInfo)
  puts "#{info.reason} at move #{info.metadata["moveIndex"]}"
end

moves = solver.solve(SolveRequest.new(state: game.state)).moves.to_a
puts games.apply_moves(ApplyMovesRequest.new(state: game.state, moves: moves)).game.status
