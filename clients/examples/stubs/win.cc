// Deals a game, reads a refusal, and plays the solver's moves to a win. Usage: win HOST:PORT
#include <grpcpp/grpcpp.h>

#include <iostream>

#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"
#include "kingtut/v1/game_service.grpc.pb.h"
#include "kingtut/v1/solver_service.grpc.pb.h"

using namespace kingtut::v1;

void Must(const grpc::Status& status) {
  if (status.ok()) return;
  std::cerr << status.error_message() << "\n";
  std::exit(1);
}

int main(int, char** arguments) {
  auto channel = grpc::CreateChannel(arguments[1], grpc::InsecureChannelCredentials());
  auto games = GameService::NewStub(channel);
  auto solver = SolverService::NewStub(channel);
  grpc::ClientContext dealing, refused, solving, winning;  // A context serves one call.

  NewGameRequest deal;
  deal.set_number("2");
  deal.set_assistance(ASSISTANCE_FULL);
  NewGameResponse dealt;
  Must(games->NewGame(&dealing, deal, &dealt));

  ApplyMovesRequest play;
  *play.mutable_state() = dealt.game().state();
  play.add_moves()->mutable_remove()->add_slots(2);
  ApplyMovesResponse played;
  google::rpc::Status refusal;
  refusal.ParseFromString(games->ApplyMoves(&refused, play, &played).error_details());
  for (const auto& detail : refusal.details()) {
    if (google::rpc::ErrorInfo info; detail.UnpackTo(&info)) {
      std::cout << info.reason() << " at move " << info.metadata().at("moveIndex") << "\n";
    }
  }

  SolveRequest solve;
  *solve.mutable_state() = dealt.game().state();
  SolveResponse solved;
  Must(solver->Solve(&solving, solve, &solved));
  *play.mutable_moves() = solved.moves();
  Must(games->ApplyMoves(&winning, play, &played));
  std::cout << Status_Name(played.game().status()) << "\n";
}
