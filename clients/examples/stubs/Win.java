import com.google.protobuf.Any;
import com.google.rpc.ErrorInfo;
import io.grpc.ManagedChannelBuilder;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import kingtut.v1.*;

/** Deals a game, reads a refusal, and plays the solver's moves to a win. Usage: Win HOST:PORT */
public class Win {
  public static void main(String[] arguments) throws Exception {
    var channel = ManagedChannelBuilder.forTarget(arguments[0]).usePlaintext().build();
    var games = GameServiceGrpc.newBlockingStub(channel);
    var solver = SolverServiceGrpc.newBlockingStub(channel);

    var deal = NewGameRequest.newBuilder().setNumber("2").setAssistance(Assistance.ASSISTANCE_FULL);
    var state = games.newGame(deal.build()).getGame().getState();

    var covered = Move.newBuilder().setRemove(Remove.newBuilder().addSlots(2));
    try {
      games.applyMoves(ApplyMovesRequest.newBuilder().setState(state).addMoves(covered).build());
    } catch (StatusRuntimeException refusal) {
      for (Any detail : StatusProto.fromThrowable(refusal).getDetailsList()) {
        if (detail.is(ErrorInfo.class)) {
          var info = detail.unpack(ErrorInfo.class);
          System.out.println(info.getReason() + " at move " + info.getMetadataOrThrow("moveIndex"));
        }
      }
    }

    var moves = solver.solve(SolveRequest.newBuilder().setState(state).build()).getMovesList();
    var win = ApplyMovesRequest.newBuilder().setState(state).addAllMoves(moves);
    System.out.println(games.applyMoves(win.build()).getGame().getStatus());
    channel.shutdown();
  }
}
