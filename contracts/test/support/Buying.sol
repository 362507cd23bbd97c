// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity ^0.8.28;

import {SignatureChecker} from "@openzeppelin/contracts/utils/cryptography/SignatureChecker.sol";
import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {Verdict} from "../../src/interfaces/Types.sol";
import {IPurchases} from "../../src/periphery/interfaces/IPurchases.sol";
import {TestToken} from "../../src/testing/Tokens.sol";
import {AGENT} from "./Deployed.sol";
import {Funded, FUNDS, PAYEE} from "./Funded.sol";
import {Signing} from "./Signing.sol";
import {VM} from "./Vm.sol";

uint256 constant CALLER_KEY = 0xca11;
uint32 constant LIFETIME = 600;

/// @title EIP-3009 with ERC-1271, as USDC has it
contract AuthorizingToken is TestToken("Dollar", "USD", 18) {
    // solhint-disable-next-line var-name-mixedcase
    bytes32 public DOMAIN_SEPARATOR = keccak256(abi.encode(address(this)));
    mapping(address from => mapping(bytes32 nonce => bool)) public authorizationState;

    error Unauthorized();

    function poseAs(AuthorizingToken other) external {
        DOMAIN_SEPARATOR = other.DOMAIN_SEPARATOR();
    }

    function take(address from, address to, uint256 value, uint256 validBefore, bytes32 nonce, bytes calldata signature)
        external
    {
        bytes32 digest = digestOf(from, to, value, validBefore, nonce);
        require(block.timestamp < validBefore && !authorizationState[from][nonce], Unauthorized());
        require(SignatureChecker.isValidSignatureNow(from, digest, signature), Unauthorized());
        authorizationState[from][nonce] = true;
        _transfer(from, to, value);
    }

    function digestOf(address from, address to, uint256 value, uint256 validBefore, bytes32 nonce)
        public
        view
        returns (bytes32)
    {
        bytes32 typeHash = keccak256(
            "TransferWithAuthorization(address from,address to,uint256 value,"
            "uint256 validAfter,uint256 validBefore,bytes32 nonce)"
        );
        bytes32 message = keccak256(abi.encode(typeHash, from, to, value, 0, validBefore, nonce));
        return keccak256(abi.encodePacked(hex"1901", DOMAIN_SEPARATOR, message));
    }
}

/// @title A listed call that takes its allowance and then calls wherever it is told, as a router may
contract Router {
    function route(TestToken token, uint256 amount, address target, bytes calldata data) external {
        token.transferFrom(msg.sender, PAYEE, amount);
        // solhint-disable-next-line avoid-low-level-calls
        (bool success,) = target.call(data);
        success;
    }
}

/// @title An agent that may buy from one payee
abstract contract Buying is Funded {
    IPurchases internal purchases;
    AuthorizingToken internal usd;
    address internal router;

    uint256 private _count;

    function setUp() public virtual override {
        super.setUp();
        purchases = IPurchases(_deploy("Purchases", abi.encode(registry, decisions)));
        (usd, router) = (new AuthorizingToken(), address(new Router()));
        usd.mint(account, FUNDS);
        registry.deployAccount(AGENT);
        _setPolicy(_buyingPolicy(address(usd)));
    }

    function _order(uint256 price) internal returns (IPurchases.Order memory) {
        return IPurchases.Order(bytes32(++_count), address(usd), PAYEE, price, VM.addr(CALLER_KEY), LIFETIME);
    }

    function _buying(IPurchases.Order memory order) internal returns (Verdict memory) {
        return _spending(address(purchases), abi.encodeCall(IPurchases.buy, (AGENT, order)), order.token, order.price);
    }

    /// @notice An approval to pay through the router, which then tries to refund a purchase.
    function _routing(uint256 amount, bytes32 nonce) internal returns (Verdict memory verdict) {
        bytes memory refund = abi.encodeCall(IPurchases.refund, (AGENT, nonce));
        bytes memory data = abi.encodeCall(Router.route, (usd, amount, address(purchases), refund));
        verdict = _spending(router, data, address(usd), amount);
        verdict.bounds[0].max = type(int256).max;
    }

    function _open(uint256 price) internal returns (IPurchases.Order memory order) {
        order = _order(price);
        _decide(_buying(order));
    }

    /// @notice Whether the token pays the order as it is given, from the purse of `purchase`.
    function _take(IPurchases.Purchase memory purchase, IPurchases.Order memory order, uint256 key)
        internal
        returns (bool)
    {
        (address purse, uint256 end) = (purchase.purse, purchase.validBefore);
        bytes memory signature = Signing.ecdsa(key, usd.digestOf(purse, order.payee, order.price, end, order.nonce));
        try usd.take(purse, order.payee, order.price, end, order.nonce, signature) {
            return true;
        } catch {
            return false;
        }
    }

    function _take(IPurchases.Order memory order) internal returns (bool) {
        return _take(purchases.getPurchase(AGENT, order.nonce), order, CALLER_KEY);
    }

    function _buyingPolicy(address asset) internal view returns (IPolicies.Policy memory policy) {
        policy = _policy(asset);
        (policy.anyPayee, policy.payees) = (false, new address[](1));
        policy.payees[0] = PAYEE;
        policy.calls = new IPolicies.Call[](2);
        policy.calls[0] = IPolicies.Call(address(purchases), IPurchases.buy.selector);
        policy.calls[1] = IPolicies.Call(router, Router.route.selector);
    }

    function _spending(address target, bytes memory data, address asset, uint256 amount)
        private
        returns (Verdict memory verdict)
    {
        verdict = _approval(target, data);
        verdict.key = keccak256(abi.encode("purchase", ++_count));
        (verdict.action.allowanceToken, verdict.action.allowance) = (asset, amount);
        verdict.bounds = _losing(asset, amount, amount);
    }
}
