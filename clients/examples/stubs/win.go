// Deals a game, reads a refusal, and plays the solver's moves to a win. Usage: win HOST:PORT
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"

	pb "kingtut/v1"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	connection := must(grpc.Dial(os.Args[1], grpc.WithInsecure()))
	defer connection.Close()
	games, solver := pb.NewGameServiceClient(connection), pb.NewSolverServiceClient(connection)

	state := must(games.NewGame(ctx, &pb.NewGameRequest{
		Deal:       &pb.NewGameRequest_Number{Number: "2"},
		Assistance: pb.Assistance_ASSISTANCE_FULL,
	})).Game.State

	covered := &pb.Move{Kind: &pb.Move_Remove{Remove: &pb.Remove{Slots: []int32{2}}}}
	_, err := games.ApplyMoves(ctx, &pb.ApplyMovesRequest{State: state, Moves: []*pb.Move{covered}})
	for _, detail := range status.Convert(err).Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok {
			fmt.Println(info.Reason, "at move", info.Metadata["moveIndex"])
		}
	}

	moves := must(solver.Solve(ctx, &pb.SolveRequest{State: state})).Moves
	end := must(games.ApplyMoves(ctx, &pb.ApplyMovesRequest{State: state, Moves: moves}))
	fmt.Println(end.Game.Status)
}
